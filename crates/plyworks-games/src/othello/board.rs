//! Sets of squares as words: a byte for each row from the top, and the left column lowest. The four lines through a
//! square are worked on side by side, which the compiler turns into vector instructions.

/// The steps along the four lines: right, down, and the two diagonals.
const STEPS: [u64; 4] = [1, 8, 9, 7];
/// All but the outer columns. A run that is enclosed sideways lies within them, and so cannot wrap round the edge.
const INNER: u64 = 0x7E7E_7E7E_7E7E_7E7E;
const ENCLOSABLE: [u64; 4] = [INNER, u64::MAX, INNER, INNER];
const LEFT: u64 = u64::MAX / 0xFF;
const RIGHT: u64 = LEFT << 7;
const TOP_AND_BOTTOM: u64 = 0xFF << 56 | 0xFF;

/// The runs of `other` that start next to `from` along a line, towards higher squares and towards lower ones.
#[inline(always)]
fn runs(from: u64, other: u64, line: usize) -> (u64, u64) {
    let (step, other) = (STEPS[line], other & ENCLOSABLE[line]);
    let (mut up, mut down) = (from << step & other, from >> step & other);
    (up, down) = (up | up << step & other, down | down >> step & other);
    let pairs = other & other << step;
    for _ in 0..2 {
        (up, down) = (up | up << (2 * step) & pairs, down | down >> (2 * step) & pairs >> step);
    }
    (up, down)
}

/// The union over the four lines.
#[inline(always)]
fn on_any_line(squares: impl Fn(usize) -> u64) -> u64 {
    let mut lines = [0; 4];
    for (line, found) in lines.iter_mut().enumerate() {
        *found = squares(line);
    }
    lines[0] | lines[1] | lines[2] | lines[3]
}

/// The `empty` squares at which `own` encloses some of `other`.
#[inline(always)]
pub(super) fn moves(own: u64, other: u64, empty: u64) -> u64 {
    empty
        & on_any_line(
            #[inline(always)]
            |line| {
                let (up, down) = runs(own, other, line);
                up << STEPS[line] | down >> STEPS[line]
            },
        )
}

/// The discs of `other` that a new `disc` of `own` encloses.
#[inline(always)]
pub(super) fn flips(own: u64, other: u64, disc: u64) -> u64 {
    on_any_line(
        #[inline(always)]
        |line| {
            let (up, down) = runs(disc, other, line);
            let closed = |run: u64, beyond: u64| run & u64::from(beyond & own != 0).wrapping_neg();
            closed(up, up << STEPS[line]) | closed(down, down >> STEPS[line])
        },
    )
}

/// `squares` and all that touch them.
#[inline(always)]
pub(super) fn around(squares: u64) -> u64 {
    let row = squares | squares << 1 & !LEFT | squares >> 1 & !RIGHT;
    row | row << 8 | row >> 8
}

/// Some of the `discs` that can never be turned over. On each of its lines, such a disc lies at the edge, or next to
/// another such disc of its colour, or the line has no `empty` square.
#[inline(always)]
pub(super) fn stable(discs: u64, empty: u64) -> u64 {
    const SIDES: u64 = LEFT | RIGHT;
    const EDGES: [u64; 4] = [SIDES, TOP_AND_BOTTOM, SIDES | TOP_AND_BOTTOM, SIDES | TOP_AND_BOTTOM];
    let mut exposed = [0; 4];
    for (line, exposed) in exposed.iter_mut().enumerate() {
        let (up, down) = runs(empty, !EDGES[line], line);
        *exposed = up | down;
    }
    let mut stable = 0;
    loop {
        let more = discs
            & !on_any_line(
                #[inline(always)]
                |line| exposed[line] & !(stable << STEPS[line] | stable >> STEPS[line]),
            );
        if more == stable {
            return stable;
        }
        stable = more;
    }
}

/// The board turned over about its main diagonal.
#[inline(always)]
pub(super) fn transposed(mut squares: u64) -> u64 {
    for (shift, mask) in
        [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0x0000_0000_F0F0_F0F0)]
    {
        let swapped = (squares ^ squares >> shift) & mask;
        squares ^= swapped ^ swapped << shift;
    }
    squares
}
