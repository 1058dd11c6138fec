const MASK = "***";
const SECRET_WORDS = ["secret", "token", "passw", "passphrase", "pwd", "_pass", "key", "credential"];

interface SecretPattern {
  /** Lower case. The pattern is compiled and run only when the text holds one of these. */
  keywords: string[];
  mask(text: string): string;
}

// Every pattern starts at a word's edge or on fixed text and has no nested repeats, which keeps it linear.
const RULES: SecretPattern[] = [
  { keywords: ["private key"], mask: maskPrivateKeys },
  {
    keywords: ["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "npm_", "pypi-", "hf_", "dop_v1_"],
    mask: (text) =>
      text.replace(
        /(?<![\w-])(?:(?:gh[pousr]|npm|hf|dop_v1)_[A-Za-z0-9]{30,}|(?:github_pat_|glpat-|pypi-Ag)[\w-]{20,})/g,
        MASK,
      ),
  },
  {
    keywords: ["sk-", "k_live_", "k_test_", "whsec_", "xox", "xapp-", "aiza", "ya29."],
    mask: (text) =>
      text.replace(
        /(?<![\w-])(?:sk-|[sr]k_live_|[sr]k_test_|whsec_|xox[a-z]-|xapp-|AIza|ya29\.)[\w-]{16,}/g,
        (token) => (/[A-Z\d]/.test(token) ? MASK : token),
      ),
  },
  { keywords: ["akia", "asia"], mask: (text) => text.replace(/\bA[KS]IA[A-Z0-9]{16}\b/g, MASK) },
  { keywords: ["eyj"], mask: (text) => text.replace(/(?<![\w-])eyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*/g, MASK) },
  {
    keywords: ["hooks.slack.com"],
    mask: (text) => text.replace(/(hooks\.slack\.com\/services\/)[\w/]+/g, `$1${MASK}`),
  },
  {
    keywords: ["authorization"],
    mask: (text) =>
      text.replace(/(authorization["']?[:=] {0,4}["']?(?:bearer|basic|token) {1,4})[\w.~+/=-]+/gi, `$1${MASK}`),
  },
  { keywords: ["bearer "], mask: (text) => text.replace(/\b(bearer )[\w.~+/=-]{20,}/gi, `$1${MASK}`) },
  { keywords: ["://"], mask: (text) => text.replace(/(:\/\/[^\s/:@]*:)[^\s/]+@/g, `$1${MASK}@`) },
  {
    keywords: ["curl "],
    mask: (text) => text.replace(/( (?:-u|--user)[ =]["']?[\w.@-]+:)(?!\d+(?:\s|$))[^\s"'$]+/g, `$1${MASK}`),
  },
  { keywords: SECRET_WORDS, mask: maskNamedValues },
];

/** Hides what looks like a credential. A best effort: a secret with no known shape or name gets through. */
export function maskSecrets(text: string): string {
  const lower = text.toLowerCase();
  let masked = text;
  for (const rule of RULES) {
    if (rule.keywords.some((keyword) => lower.includes(keyword))) masked = rule.mask(masked);
  }
  return masked;
}

/** A key whose end was clipped away is masked to the end of the text. */
function maskPrivateKeys(text: string): string {
  return text.replace(
    /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,9}-----[\s\S]*?(?:-----END [A-Z ]{0,50}-----|$)/g,
    MASK,
  );
}

function maskNamedValues(text: string): string {
  const names = /(?<![\w-])([\w-]+)(["']? ?[=:] ?| )/g;
  const values = /"[^"\n]*"|'[^'\n]*'|[^\s"'&;,|)}]+/y;
  let masked = "";
  let copied = 0;
  for (let match = names.exec(text); match; match = names.exec(text)) {
    const [, name = "", separator = ""] = match;
    if (!introducesSecret(name, separator, text[match.index - 1])) continue;
    values.lastIndex = names.lastIndex;
    const value = values.exec(text)?.[0];
    if (!value) continue;
    const quote = value[0] === '"' || value[0] === "'" ? value[0] : "";
    if (couldBeSecret(quote ? value.slice(1, -1) : value, separator, quote !== "")) {
      masked += `${text.slice(copied, names.lastIndex)}${quote}${MASK}${quote}`;
      copied = values.lastIndex;
    }
    names.lastIndex = values.lastIndex;
  }
  return masked + text.slice(copied);
}

function introducesSecret(name: string, separator: string, before: string | undefined): boolean {
  if (separator === " " && !name.startsWith("--")) return false;
  // `src/token:12` is a place in a file, and `tests::token: ok` a test's name.
  if (separator.startsWith(":") && (before === "/" || before === ":" || /^test/i.test(name))) return false;
  return /(?:secret|token|passw(?:or)?d|passphrase|[_-]pwd|credentials?|(?:api|access|secret|private|signing|encryption|master|license)[_-]?key)$/i.test(
    name,
  )
    ? !name.startsWith("--no-")
    : /^[A-Z\d_]+_(?:KEY|PASS|KEY_BASE)$/.test(name) && separator.includes("=");
}

function couldBeSecret(value: string, separator: string, quoted: boolean): boolean {
  if (value === "" || /^(?:[$=:]|(?:true|false|null|none|undefined)$)/i.test(value)) return false;
  if (separator === " ") return !value.startsWith("-");
  // After a colon, a short word is usually prose or a type: "invalid token: expired", "password: string".
  return quoted || separator.includes("=") || (value.length >= 6 && /\d/.test(value)) || value.length >= 20;
}
