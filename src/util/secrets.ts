export const MASK = "***";
const SECRET_WORDS = ["secret", "token", "passw", "passphrase", "pwd", "_pass", "key", "credential", "_auth"];
/** Where a word starts. In escaped text, that may be right after the `n` of a line end. */
const EDGE = String.raw`(?:(?<![\w-])|(?<=\\[nrt]))`;
/** One word of a command line, unless it is a variable or an option. */
const WORD = String.raw`(?:"(?!\$)[^"\n]{1,500}"|'[^'\n]{1,500}'|[^\s"'$;&|<>()-][^\s"';&|<>()]*)`;
/** Some of a command's arguments. */
const ARGUMENTS = String.raw`(?:[^\n;&|]|\\\n){0,300}?`;
/** As most arguments are: too short for a token, and with no sign that could set off a value. */
const SHORT_WORD = /^[\w./-]{0,16}$/;

interface SecretPattern {
  /** Lower case. The pattern is compiled and run only when the text holds one of these. */
  keywords: string[];
  mask(text: string): string;
}

// Every pattern starts at a word's edge or on fixed text, and bounds any repeat that could run past the next start.
const RULES: SecretPattern[] = [
  { keywords: ["private key"], mask: maskPrivateKeys },
  token(
    "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- npm_ pypi- hf_ dop_v1_",
    String.raw`(?:gh[pousr]|npm|hf|dop_v1)_[A-Za-z0-9]{30,}|(?:github_pat_|glpat-|pypi-Ag)[\w-]{20,}`,
  ),
  token(
    "sk- k_live_ k_test_ whsec_ xox xapp- aiza ya29. hvs.",
    String.raw`(?:sk-|[sr]k_live_|[sr]k_test_|whsec_|xox[a-z]-|xapp-|AIza|ya29\.|hvs\.)(?=[a-z_-]{0,200}[A-Z\d])[\w-]{16,}`,
  ),
  token("akia asia", String.raw`A[KS]IA[A-Z0-9]{16}\b`),
  token("eyj", String.raw`eyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*`),
  token("sg.", String.raw`SG\.[\w-]{16,}\.[\w-]{16,}`),
  after(
    "hooks.slack webhooks/",
    String.raw`hooks\.slack\.com/services/|discord(?:app)?\.com/api/webhooks/`,
    "[\\w/-]+",
  ),
  after(
    "authorization",
    String.raw`authorization\\?["']?[:=] {0,4}\\?["']?(?:(?:bearer|basic|token|apikey|bot) {1,4}|(?=[\w.~+/=-]{16}))`,
    "[\\w.~+/=-]+",
  ),
  after("bearer", String.raw`\bbearer `, "[\\w.~+/=-]{20,}"),
  after(
    "cookie",
    String.raw`\bcookie\\?["']?: {0,4}\\?["']?|--cookie[ =]["']?`,
    String.raw`[\w.-]{1,100}=[^\s"'\\;]*(?:; ?[\w.-]{1,100}=[^\s"'\\;]*){0,50}`,
  ),
  // Neither a port nor a drive letter begins a password.
  after("://", String.raw`(?<!file)://[^\s/:@["]{0,200}:(?!\d+[/?#])`, String.raw`[^\s"]{1,200}(?=@)`),
  after("://", "https?://", String.raw`[\w.%~+=-]{1,200}(?=:?@)|[\w.%~+=-]{20,200}(?=:\*+@)`),
  after("sig= signature=", String.raw`[?&](?:sig|[\w-]{0,10}signature)=`, "[\\w%+/=-]{16,}"),
  after("curl", String.raw` (?:-u|--user)[ =]?["']?[\w.@-]{1,200}:(?!\d+(?:\s|$))`, String.raw`[^\s"'$]+`),
  argument("mysql mariadb", String.raw`\b(?:mysql|mariadb)[\w-]{0,10} ${ARGUMENTS}(?<= )-p(?!\d+:\d)`),
  argument(
    "login",
    String.raw`\b(?:docker|podman|buildah|skopeo|oras|registry|az|oc|cf|acr) login ${ARGUMENTS}(?<= )-p[ =]?`,
  ),
  argument("sshpass", String.raw`\bsshpass +-p ?`),
  argument("mongo", String.raw`(?<![^\s;&|(])mongo(?:sh|dump|restore) ${ARGUMENTS}(?<= )-p ?`),
  argument("redis-cli", String.raw`\bredis-cli ${ARGUMENTS}(?<= )(?:-a|--pass) `),
  argument("sqlcmd", String.raw`\bsqlcmd ${ARGUMENTS}(?<= )-P ?`),
  argument("pass:", " -pass(?:in|out)? pass:"),
  argument("secret", String.raw`\bgh secret set ${ARGUMENTS}(?<= )(?:-b|--body)[ =]`),
  argument("config", String.raw`\bconfig(?:ure)? set \S{0,200}(?:[kK]ey|[tT]oken|[pP]assword|[sS]ecret|_auth) +`),
  argument("machine", String.raw`\blogin \S{1,200}\s{1,9}password `),
  argument("-stdin --with-token", String.raw`(?:-stdin|--with-token)\b${ARGUMENTS}<<< ?`),
  argument(
    "-stdin --with-token",
    String.raw`\b(?:echo(?: -n)?|printf(?: ["']?%s(?:\\n)?["']?)?) `,
    String.raw`(?= ?\|${ARGUMENTS}(?:-stdin|--with-token))`,
  ),
  after(
    "identified password",
    String.raw`\b(?:identified by|(?:with|encrypted|login) password) '`,
    "[^'\\n]{1,200}(?=')",
  ),
  after("</password>", "<password>", "[^<$\\n]{1,200}(?=</)"),
  { keywords: SECRET_WORDS, mask: maskNamedValues },
];

/** Hides what looks like a credential. A best effort: a secret with no known shape or name gets through. */
export function maskSecrets(text: string): string {
  if (SHORT_WORD.test(text)) return text;
  // Colour codes can stand anywhere in a name or a value. They are given up only when that hides something.
  const plain = withoutColours(text);
  const lower = plain.toLowerCase();
  let masked = plain;
  for (const rule of RULES) {
    if (rule.keywords.some((keyword) => lower.includes(keyword))) masked = rule.mask(masked);
  }
  return masked === plain ? text : masked;
}

function withoutColours(text: string): string {
  const mayHaveSome = text.includes("\x1b") || text.includes("\\u001");
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with one
  return mayHaveSome ? text.replace(/(?:\x1b|\\u001[bB])\[[\d;]{0,40}[mK]/g, "") : text;
}

/** A secret that its own shape gives away. */
function token(keywords: string, shape: string): SecretPattern {
  return { keywords: keywords.split(" "), mask: (text) => text.replace(new RegExp(`${EDGE}(?:${shape})`, "g"), MASK) };
}

/** A secret that is known by what stands before it, in any letter case. */
function after(keywords: string, lead: string, secret: string): SecretPattern {
  return {
    keywords: keywords.split(" "),
    mask: (text) => text.replace(new RegExp(`(${lead})(?:${secret})`, "gi"), `$1${MASK}`),
  };
}

/** A secret that is known by its place in a command line. */
function argument(keywords: string, lead: string, trail = ""): SecretPattern {
  return {
    keywords: keywords.split(" "),
    mask: (text) => text.replace(new RegExp(`(${lead})${WORD}${trail}`, "g"), `$1${MASK}`),
  };
}

/** A key that was clipped is masked to that end of the text. */
function maskPrivateKeys(text: string): string {
  return text
    .replace(/-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,9}-----[\s\S]*?(?:-----END [A-Z ]{0,50}-----|$)/g, MASK)
    .replace(/^[\w+/=\s]*-----END [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,9}-----/, MASK);
}

function maskNamedValues(text: string): string {
  const names = /(?:\\[nrt]|(?<![\w-]))([\w-]+)(\\{0,3}["']? {0,30}(?:=>|[=:]) {0,4}| )/g;
  const values = /(\\{1,3}")[^\n]{0,2000}?\1|(")(?:[^"\\\n]|\\.){0,2000}"|(')[^'\n]*'|[^\s"'&;,|)}]+/y;
  let masked = "";
  let copied = 0;
  for (let match = names.exec(text); match; match = names.exec(text)) {
    const [, name = "", separator = ""] = match;
    if (!introducesSecret(name, separator, text[match.index - 1])) continue;
    values.lastIndex = names.lastIndex;
    const [value, ...quotes] = values.exec(text) ?? [];
    if (!value) continue;
    const quote = quotes.find(Boolean) ?? "";
    const isCertain = quote !== "" || /^x-/i.test(name);
    if (couldBeSecret(value.slice(quote.length, value.length - quote.length), separator, isCertain)) {
      masked += `${text.slice(copied, names.lastIndex)}${quote}${MASK}${quote}`;
      copied = values.lastIndex;
    }
    names.lastIndex = values.lastIndex;
  }
  return masked + text.slice(copied);
}

function introducesSecret(name: string, separator: string, before: string | undefined): boolean {
  if (separator === " " && !name.startsWith("--")) return false;
  // `TOKEN= npm test` sets it to nothing.
  if (separator.startsWith("= ")) return false;
  // `src/token:12` is a place in a file, and `tests::token: ok` a test's name.
  if (separator.startsWith(":") && (before === "/" || before === ":" || /^test/i.test(name))) return false;
  // In a connection string, this is not the working directory.
  if (before === ";" && /^pwd$/i.test(name)) return true;
  return /(?:secret(?:string)?|^_auth|token|passw(?:or)?d|passphrase|[_-]pwd|credentials?|(?:api|access|secret|private|signing|encryption|master|license|account|subscription)[_-]?key)$/i.test(
    name,
  )
    ? !name.startsWith("--no-")
    : /^[A-Z\d_]+_(?:KEY|PASS|KEY_BASE)$/.test(name) && separator.includes("=");
}

function couldBeSecret(value: string, separator: string, isCertain: boolean): boolean {
  if (value === "" || /^(?:[$=:\\]|(?:true|false|null|none|undefined)$)/i.test(value)) return false;
  if (separator === " ") return !value.startsWith("-");
  // After a colon, a short word is usually prose or a type: "invalid token: expired", "password: string".
  return isCertain || separator.includes("=") || (value.length >= 6 && /\d/.test(value)) || value.length >= 20;
}
