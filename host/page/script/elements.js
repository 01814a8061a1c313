// The parts that a page is built from. Strings only ever become text nodes, never markup.

// element("p.note", ...): a tag, and perhaps a class. Children that are false are left out.
export function element(selector, ...children) {
  const [tag, className] = selector.split(".");
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children.flat()) if (child) made.append(child);
  return made;
}

export function add(parent, selector, ...children) {
  return parent.appendChild(element(selector, ...children));
}

export function addSection(parent, id, title) {
  return Object.assign(add(parent, "section", element("h2", title)), {id});
}

export function addNote(parent, ...sentences) {
  add(parent, "p.note", sentences.filter(Boolean).join(" "));
}

// `figures` holds pairs of a name and a text.
export function addFigures(parent, figures) {
  add(parent, "dl.figures",
    figures.map(([name, text]) => element("div", element("dt", name), element("dd", text))));
}

export function addHeader(parent, kind, title, subtitle, figures) {
  document.title = `${title} · Banyan`;
  const header = add(parent, "header", element("p.brand", `Banyan ${kind}`), element("h1", title),
    element("p.faint", subtitle));
  addFigures(header, figures);
}

export function addFacts(parent, facts) {
  add(parent, "dl.facts",
    facts.flatMap(([name, value]) => [element("dt", name), element("dd", value)]));
}

export function swatch(colour) {
  const made = element("span.swatch");
  made.style.background = colour;
  return made;
}

// `onChange` gets the index of the option.
export function addSelect(parent, label, options, selected, onChange) {
  const select = element("select", options.map((option) => element("option", option)));
  select.selectedIndex = selected;
  select.addEventListener("change", () => onChange(select.selectedIndex));
  add(parent, "label", element("span.faint", label), select);
  return select;
}
