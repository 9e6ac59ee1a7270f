/** Colours, letters and shapes, from the file that Python reads too. */
import style from "../../src/strep_widgets/style.json";

export { style };

/** A grade is a rating as a number: 0 is A, 4 is E, and -1 is no rating. */
export const letterOf = (grade: number): string => style.letters[grade] ?? "–";
export const fillOf = (grade: number): string => style.fills[grade] ?? style.unrated.fill;
export const inkOf = (grade: number): string => style.inks[grade] ?? style.unrated.ink;
export const seriesColour = (place: number): string => style.series[place % style.series.length];
