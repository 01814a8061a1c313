// A table that shows its items a page at a time, so that thousands of them open quickly.
import {add, addSelect, element} from "./elements.js";
import {upTo} from "./lists.js";
import {spell} from "./text.js";

const PAGE_ROWS = 200;

function tableCell(tag, column, content) {
  return element(column.style ? `${tag}.${column.style}` : tag,
    Array.isArray(content) ? content : spell(content));
}

function pageNames(count) {
  return upTo(Math.ceil(count / PAGE_ROWS)).map((page) =>
    `${spell(page * PAGE_ROWS + 1)} to ${spell(Math.min((page + 1) * PAGE_ROWS, count))}`);
}

// A column has a `title`, a function `cell` of an item and its index, and perhaps a `style`. With
// `onSelect`, which gets an index, rows can be selected; the result then selects one by its index.
export function addTable(parent, columns, items, onSelect) {
  const body = element("tbody");
  const head = element("tr", columns.map((column) => tableCell("th", column, column.title)));
  const frame = add(parent, "div.scroll", element("table", element("thead", head), body));
  let first = 0;
  let selected = -1;

  const mark = () => Array.from(body.rows).forEach((row, at) =>
    row.setAttribute("aria-current", first + at === selected));
  const select = (index) => {
    selected = index;
    mark();
    onSelect(index);
  };
  const makeRow = (item, at) => {
    const row = element("tr",
      columns.map((column) => tableCell("td", column, column.cell(item, first + at))));
    if (!onSelect) return row;
    row.tabIndex = 0;
    row.addEventListener("click", () => select(first + at));
    row.addEventListener("keydown", (event) => event.key === "Enter" && select(first + at));
    return row;
  };
  const turnTo = (page) => {
    first = page * PAGE_ROWS;
    body.replaceChildren(...items.slice(first, first + PAGE_ROWS).map(makeRow));
    mark();
  };
  const pager = items.length > PAGE_ROWS &&
    addSelect(add(parent, "div.controls"), "Rows", pageNames(items.length), 0, turnTo);
  turnTo(0);

  return (index) => {
    if (pager) turnTo(pager.selectedIndex = Math.floor(index / PAGE_ROWS));
    select(index);
    frame.scrollTop = body.rows[index - first].offsetTop - frame.clientHeight / 2;
  };
}
