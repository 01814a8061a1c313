// Fails if a style sheet has bad syntax, an unknown property, or a value that its property lacks.
/* eslint-env node */
const css = require("css-tree");
const fs = require("fs");

for (const path of process.argv.slice(2)) {
  const complain = (line, message) => {
    console.error(`${path}:${line}: ${message}`);
    process.exitCode = 1;
  };
  const sheet = css.parse(fs.readFileSync(path, "utf8"),
    {positions: true, onParseError: (error) => complain(error.line, error.message)});
  css.walk(sheet, {
    visit: "Declaration",
    enter({property, value, loc}) {
      // What holds a variable has no value until the page is open.
      if (property.startsWith("--") || css.generate(value).includes("var(")) return;
      const {error} = css.lexer.matchProperty(property, value);
      if (error) complain(loc.start.line, error.message);
    },
  });
}
