//! A tree as an indented list, and as input for Graphviz.

use plyworks::Role;

use super::{Node, Tree, actor, grouped, pruned_text, value_text, window_text};

/// More pruned moves than this are counted, not listed.
const LISTED_MOVES: usize = 8;

pub(super) fn outline(tree: &Tree) -> String {
    let mut text = format!("{} on {}\n", tree.agent, tree.game);
    text += "Values are for MAX; ≥ and ≤ mark bounds, [α, β] the window, * the best line.\n\n";
    tree.roots.iter().for_each(|root| list(root, "", &mut text));
    text + "\n" + &tree.summary() + "\n"
}

fn list(node: &Node, indent: &str, text: &mut String) {
    let visit = &node.visit;
    let name = visit.mv.clone().unwrap_or(format!("depth {}", visit.depth));
    let notes =
        [window_text(visit), visit.from_table.then(|| "from the table".into()), node.pv.then(|| "*".into())];
    let notes: String = notes.into_iter().flatten().map(|note| format!("  {note}")).collect();
    *text += &format!("{name}: {} {}{notes}\n", actor(visit), value_text(visit));
    let folded = (node.folded > 0).then(|| format!("({} nodes folded)", grouped(node.folded)));
    let ends: Vec<String> = folded
        .into_iter()
        .chain(pruned_text(visit, LISTED_MOVES).map(|moves| format!("(pruned: {moves})")))
        .collect();
    let lines = node.children.len() + ends.len();
    for place in 0..lines {
        let (branch, below) = if place + 1 == lines { ("└─ ", "   ") } else { ("├─ ", "│  ") };
        *text += &format!("{indent}{branch}");
        match node.children.get(place) {
            Some(child) => list(child, &format!("{indent}{below}"), text),
            None => *text += &format!("{}\n", ends[place - node.children.len()]),
        }
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

pub(super) fn dot(tree: &Tree) -> String {
    let title = quoted(&format!("{} on {}\n{}", tree.agent, tree.game, tree.summary()));
    let mut text = format!(
        "digraph search {{\n  graph [label={title}, labelloc=t, ordering=out, fontname=Helvetica];\n"
    );
    text += "  node [fontname=Helvetica, fontsize=11, margin=0.02, width=0.4, height=0.3];\n  edge [fontname=Helvetica, fontsize=10, arrowhead=none];\n";
    tree.each(&mut |node, id, parent| {
        let visit = &node.visit;
        let shape = match visit.role {
            Role::Max => "trapezium",
            Role::Min(_) => "invtrapezium",
            Role::Chance => "ellipse",
            Role::Horizon => "box",
            Role::End => "box, peripheries=2",
        };
        let head =
            if matches!(visit.role, Role::Horizon) { String::new() } else { format!("{} ", actor(visit)) };
        let lines =
            [Some(head + &value_text(visit)), window_text(visit), visit.from_table.then(|| "table".into())];
        let label = quoted(&lines.into_iter().flatten().collect::<Vec<_>>().join("\n"));
        let bold = if node.pv { ", color=darkorange, penwidth=2.5" } else { "" };
        text += &format!("  n{id} [label={label}, shape={shape}{bold}];\n");
        if let (Some(parent), Some(mv)) = (parent, &visit.mv) {
            text += &format!("  n{parent} -> n{id} [label={}{bold}];\n", quoted(mv));
        }
    });
    // These come last so that they lie to the right of the children that were searched.
    tree.each(&mut |node, id, _| {
        let folded = (node.folded > 0).then(|| format!("{} nodes\nfolded", grouped(node.folded)));
        let pruned = pruned_text(&node.visit, LISTED_MOVES).map(|moves| format!("pruned\n{moves}"));
        for (name, label, style) in [("f", folded, "dotted"), ("p", pruned, "dashed")] {
            if let Some(label) = label {
                text += &format!("  {name}{id} [label={}, shape=plain, fontcolor=gray40];\n  n{id} -> {name}{id} [style={style}];\n", quoted(&label));
            }
        }
    });
    text + "}\n"
}
