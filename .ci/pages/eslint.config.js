// One check: the pages use nothing that the oldest browsers in docs/reference/browser.md lack, by MDN's data.
// eslint-plugin-compat misses static methods, such as AbortSignal.timeout, and methods of arrays.
import data from "@mdn/browser-compat-data" with { type: "json" };

const OLDEST = { safari_ios: 15.5, chrome_android: 105, firefox: 121 };
// Ours, which share a name with some newer browser feature.
const OWN = ["address"];

const supported = ({ __compat }) =>
  !__compat || Object.entries(OLDEST).every(([browser, oldest]) =>
    [__compat.support[browser] ?? {}].flat().some(({ version_added: added }) => added && Number(added.replace("≤", "")) <= oldest),
  );
const classes = Object.entries({ ...data.api, ...data.javascript.builtins });
const members = classes
  .filter(([, each]) => supported(each))
  .flatMap(([object, { __compat, ...own }]) => Object.entries(own).map(([name, each]) => ({ object, name, each })));
const known = new Set([...OWN, ...members.filter(({ each }) => supported(each)).map(({ name }) => name)]);
const message = "The oldest browsers that we support lack it.";
const restricted = members
  .filter(({ name, each }) => !supported(each) && (name.endsWith("_static") || !known.has(name)))
  .map(({ object, name }) =>
    name.endsWith("_static") ? { object, property: name.slice(0, -7), message } : { property: name, message },
  );
const absent = classes.filter(([, each]) => !supported(each)).map(([name]) => ({ name, message }));

export default [
  { ignores: ["**/vendor/**"] },
  {
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      "no-restricted-properties": ["error", ...new Map(restricted.map((each) => [JSON.stringify(each), each])).values()],
      "no-restricted-globals": ["error", ...absent],
    },
  },
];
