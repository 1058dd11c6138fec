import { expect, test } from "vitest";
import { maskSecrets } from "./secrets.ts";

const FILLER = "a1B2".repeat(9);

test.each([
  [`use ghp_${FILLER} now`, "use *** now"],
  [`sk-ant-api03-${FILLER}`, "***"],
  [`id AKIA${"A1".repeat(8)}`, "id ***"],
  [`eyJ${FILLER}.eyJ${FILLER}.${FILLER}`, "***"],
  ["API_KEY=abc npm test", "API_KEY=*** npm test"],
  ["export STRIPE_KEY='a b' && make", "export STRIPE_KEY='***' && make"],
  ["psql --password hunter2 db", "psql --password *** db"],
  ["tool --api-key=abc run", "tool --api-key=*** run"],
  ['{"password": "abc", "user": "me"}', '{"password": "***", "user": "me"}'],
  ["curl -H 'Authorization: Basic YTpi' x", "curl -H 'Authorization: Basic ***' x"],
  ["curl -u me:pw x", "curl -u me:*** x"],
  ["GET /a?access_token=abc&b=1", "GET /a?access_token=***&b=1"],
  ["postgres://me:p@ss@db/app", "postgres://me:***@db/app"],
  ["a -----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY----- b", "a *** b"],
  ["a -----BEGIN PRIVATE KEY-----\nabc", "a ***"],
])("masks %j, once", (text, masked) => {
  expect(maskSecrets(text)).toBe(masked);
  expect(maskSecrets(masked)).toBe(masked);
});

test.each([
  "commit 3f786850e387550fdab836ed7e6dc881de23001b",
  "Tests: 31 passed, 31 total",
  "src/auth/token.test.ts:12:5",
  "tests/test_auth.py::test_token PASSED",
  "test auth::token::refresh ... ok",
  "SyntaxError: Unexpected token: identifier",
  "password: string",
  "TOKEN=$GITHUB_TOKEN make",
  "max_tokens=4096 key=name PWD=/work/app",
  "docker login --password-stdin registry",
  "psql --no-password app",
  "http://localhost:3000/users/@me",
  "git@example.com:team/app.git",
  "task-runner-for-the-whole-project sk-learn-compatible-estimator",
  "basic tests pass for the bearer token",
])("leaves %j alone", (text) => expect(maskSecrets(text)).toBe(text));

test.each([
  "token",
  'token="',
  "token=$",
  "eyJ-",
  "a://b:",
  "://a::",
  "sk-",
  "-----BEGIN PRIVATE KEY.",
  "--token ",
  "A_KEY_",
])("gets through a megabyte of %j", (piece) =>
  expect(maskSecrets(`${piece.repeat(1e6 / piece.length)}\n\nend`)).toMatch(/end$/),
);
