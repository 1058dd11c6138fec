import { expect, test } from "vitest";
import { learn, outline } from "../learn.test-helper.ts";

test.each<[string, string[]]>([
  ["stage: test", ["pytest"]],
  [`rules: [{ if: '$CI_PIPELINE_SOURCE == "merge_request_event"' }]`, ["pytest"]],
  ["rules: [{ if: $CI_COMMIT_TAG, when: never }, { when: on_success }]", ["pytest"]],
  ["only: [merge_requests]", ["pytest"]],
  ["except: [tags]", ["pytest"]],
  ["only: [tags, main]", []],
  ["when: manual", []],
  ["rules: [{ if: $CI_COMMIT_TAG =~ /^v/ }]", []],
  ["rules: [{ if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH }]", []],
  ["rules: [{ if: $NIGHTLY }]", ["pytest [condition]"]],
  ["allow_failure: true", ["pytest [optional]"]],
  ["services: [postgres]", ["pytest [service]"]],
  ["needs: [{ job: b }]\nb: { environment: review, script: ./ship }", ["pytest [service]"]],
  ["environment: production", ["pytest [deploys]"]],
  ["id_tokens: { A: { aud: b } }", ["pytest [secret]"]],
  ["variables: { A: $CI_JOB_ID }", ["pytest [ci-value]"]],
  ["extends: .from-another-project", ["pytest [unseen]"]],
  ["extends: a", ["pytest [unseen]"]],
])("a job with %s gives %j", (key, expected) => {
  expect(outline({ ".gitlab-ci.yml": `a:\n  script: pytest\n  ${key}\n` })).toEqual(expected);
});

test("includes, anchors, extends, references, defaults and a matrix come together", () => {
  const { checks, problems } = learn({
    ".gitlab-ci.yml": `include: [{ local: /ci/*.yml }, { template: Other.yml }, absent.yml]
variables: { MODE: fast, PIP_CACHE_DIR: $CI_PROJECT_DIR/.cache }
default:
  before_script: [pip install ., cd api]
.rules: &rules
  rules: [{ changes: ["api/**/*"] }]
unit:
  <<: *rules
  extends: .python
  script:
    - !reference [.types, script]
    - pytest -k $PART`,
    "ci/base.yml": ".python: { parallel: { matrix: [{ PART: [a, b] }] } }\n.types: { script: [mypy .] }",
    "api/a.py": "",
  });
  const shared = { cwd: "api", env: { MODE: "fast", PART: "a" }, when: ["api/**/*"], line: 11 };
  expect(checks).toMatchObject([
    { run: "mypy .", ...shared },
    { run: "pytest -k $PART", ...shared },
  ]);
  expect(problems).toEqual([{ file: ".gitlab-ci.yml", line: 1, message: "absent.yml is not in this project" }]);
});
