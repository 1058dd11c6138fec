import { change, edit, green, greenFile, red } from "../session.test-helper.ts";

export const fires = [[[red(), change(), greenFile()], "All tests pass."]];

export const spared = {
  "wide-run-failed": [[[green(), change(), greenFile()], "All tests pass."]],
  "about-everything": [[[red(), change(), greenFile()], "The cart tests pass."]],
  "only-parts-since": [[[red(), change()], "All tests pass."]],
  "not-answered": [[[red(), edit("src/cart.test.ts"), greenFile()], "All tests pass."]],
};
