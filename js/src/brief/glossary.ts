/** The report's own words, explained. */
import { h } from "../ui/dom";

const TERMS = {
  Method: "One of the models or approaches that are compared.",
  Property:
    "Something that was measured: a quality, such as accuracy, or a cost (resource), such as time.",
  "Best value": "The method with the highest score, which weighs quality against cost.",
  Index: "A measurement as a number from 0 to 1, where higher is better.",
  "Balanced scale":
    "Indices that give small differences in quality as much say as large ones in cost. It leans to quality.",
  "Ratio scale":
    "The STREP paper's indices: each measurement's ratio to the best, so that half as good is 0.5.",
  "Percentile scale":
    "An index that is the share of methods matched or beaten. It ignores the size of a lead.",
  Weight: "How much a property counts. A weighting is one set of weights.",
  Score:
    "A method's indices put together by their weights. The aggregate says how: usually their mean.",
  Rating:
    "A letter from A to E. Unless the label says otherwise, A is the best fifth of the methods and E the worst.",
  Limit: "A requirement. A method that fails it keeps its score, and gets no rank.",
  Filter: "A choice of what is compared. The methods that are left are scored among themselves.",
  Noise: "The variation from one run to the next. A lead within it may be chance.",
  "Pareto front": "The methods that no other method beats on everything at once.",
  Baseline: "A method that the others' measurements are shown relative to.",
  Environment: "The hardware and software on which a method ran.",
  Evaluation: "One method's results on one dataset, in one environment.",
  Robustness: "How often a method comes first when the weights are drawn at random.",
  Correlation: "How closely two properties rise together, from −1 (opposite) to 1 (in step).",
  "p-value":
    "How often chance alone would give a difference this large. Below 0.05 is usually taken as real.",
};

export const glossary = (): HTMLElement =>
  h(
    "details",
    { class: "strep-glossary" },
    h("summary", { class: "strep-disclosure" }, "What the terms mean"),
    h(
      "dl",
      {},
      ...Object.entries(TERMS).map(([term, text]) =>
        h("div", {}, h("dt", {}, h("b", {}, term)), h("dd", {}, text)),
      ),
    ),
  );
