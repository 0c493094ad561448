// Building elements. Text only ever goes in as text.

export type Child = Node | string | number | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined | ((event: never) => unknown)>;

export function fill<E extends Element>(element: E, ...children: Child[]): E {
  const present = children.filter((child) => child !== false && child !== null && child !== undefined);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

function dress<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return dress(document.createElement(tag), attributes, children);
}

export function s<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[K] {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label: string, action: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
  return h("button", { type: "button", onclick: action, ...attributes }, label);
}

/** A button that stays pressed. */
export function toggle(label: string, on: boolean, change: (on: boolean) => unknown): HTMLButtonElement {
  const flip = (): void => {
    element.setAttribute("aria-pressed", String((on = !on)));
    change(on);
  };
  const element = button(label, flip, { "aria-pressed": String(on) });
  return element;
}

export function labelled(name: string, field: HTMLElement, wide = false): HTMLElement {
  return h("label", { class: wide ? "field wide" : "field" }, h("span", {}, name), field);
}

export function card(...children: Child[]): HTMLElement {
  return h("section", { class: "card" }, ...children);
}

export function row(...children: Child[]): HTMLElement {
  return h("div", { class: "row" }, ...children);
}

export function select(
  label: string,
  choices: [string, string][],
  chosen: string,
  change?: (value: string) => unknown,
): HTMLSelectElement {
  const options = choices.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  const element: HTMLSelectElement = h(
    "select",
    { "aria-label": label, onchange: () => change?.(element.value) },
    ...options,
  );
  return element;
}

/** Shows a form over the page until `submit` succeeds or it is cancelled. A failure is shown within it. */
export function dialog(title: string, verb: string, submit: () => Promise<unknown>, ...children: Child[]): void {
  const problem = h("p", { class: "problem", role: "alert" });
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    submit().then(
      () => element.close(),
      (error: Error) => fill(problem, error.message || null),
    );
  };
  const actions = row(
    button(verb ? "Cancel" : "Close", () => element.close()),
    verb !== "" && h("button", { class: "primary" }, verb),
  );
  const element: HTMLDialogElement = h(
    "dialog",
    { "aria-label": title, onclose: () => element.remove() },
    h("form", { onsubmit }, h("h2", {}, title), ...children, problem, actions),
  );
  document.body.append(element);
  element.showModal();
}

/** Calls the action of a key, unless the key is meant for a field, the board or a dialog. Cmd counts as Ctrl. */
export function onKeys(actions: Record<string, () => unknown>, signal: AbortSignal): void {
  const listener = (event: KeyboardEvent): void => {
    const command = `Ctrl+${event.shiftKey ? "Shift+" : ""}${event.key.toLowerCase()}`;
    const action = actions[event.ctrlKey || event.metaKey ? command : event.key];
    const taken = event.defaultPrevented || event.altKey;
    if (!action || taken || (event.target as Element).closest("input, select, textarea, dialog")) return;
    event.preventDefault();
    action();
  };
  document.addEventListener("keydown", listener, { signal });
}

/** First, back, forward and last, as buttons and as keys. `go` gets the number of steps. */
export function stepper(go: (steps: number) => unknown, signal: AbortSignal): HTMLButtonElement[] {
  const steps = [
    ["«", "First", "Home", -Infinity],
    ["‹", "Back", "ArrowLeft", -1],
    ["›", "Forward", "ArrowRight", 1],
    ["»", "Last", "End", Infinity],
  ] as const;
  onKeys(Object.fromEntries(steps.map(([, , key, count]) => [key, () => go(count)])), signal);
  return steps.map(([sign, name, , count]) =>
    button(sign, () => go(count), { "aria-label": name, title: name, class: "step" }),
  );
}
