// A probability distribution, with a bar at each outcome.

import { svg } from "./dom.js";
import { approximate, figure, picture } from "./figure.js";
import { grouped, shortened } from "./text.js";

const MOST_BARS = 1000;
const [PLOT_LEFT, PLOT_WIDTH, BASELINE, TALLEST] = [50, 420, 170, 145];

/** @param {(string | number)[][]} pairs each outcome with its probability, in ascending order */
export function drawDistribution(pairs) {
  const caption = `Outcomes: ${grouped(pairs.length)}.`;
  if (pairs.length > MOST_BARS) return figure(`${caption} This distribution is too large to draw.`);
  const [outcomes, masses] = [0, 1].map((column) => pairs.map((pair) => approximate(pair[column])));
  const [span, most] = [outcomes[outcomes.length - 1] - outcomes[0], Math.max(...masses)];
  const places = outcomes.map((outcome) => PLOT_LEFT + PLOT_WIDTH * (span ? (outcome - outcomes[0]) / span : 0.5));
  const gap = Math.min(80, ...places.slice(1).map((x, at) => x - places[at]));
  const width = Math.max(1, 0.8 * gap);
  const fits = (/** @type {number} */ column) => pairs.every((pair) => 6.5 * String(pair[column]).length < gap);
  const [outcomesFit, massesFit] = [fits(0), fits(1)];
  const bar = (/** @type {(string | number)[]} */ pair, /** @type {number} */ at) => {
    const [outcome, mass] = pair.map((number) => shortened(String(number).replace("-", "−"), 16));
    const [x, height] = [places[at], (TALLEST * masses[at]) / most];
    return svg(
      "g",
      {},
      svg("title", {}, `${outcome}: ${mass}`),
      svg("rect", { class: "mass", x: x - width / 2, y: BASELINE - height, width, height }),
      (outcomesFit || at === 0 || at === pairs.length - 1) && svg("text", { x, y: BASELINE + 14 }, outcome),
      massesFit && svg("text", { class: "faint", x, y: BASELINE - height - 10 }, mass),
    );
  };
  const axis = svg("path", { class: "edge", d: `M10 ${BASELINE}h${2 * PLOT_LEFT + PLOT_WIDTH - 20}` });
  const scale = massesFit ? "" : ` The tallest bar is about ${most.toPrecision(3)}.`;
  return picture(caption + scale, [axis, ...pairs.map(bar)], BASELINE + 30);
}
