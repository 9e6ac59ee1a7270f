/** Colours, letters and shapes, from the file that Python reads too. */
import style from "../../strep_widgets/style.json";

export { style };

/** A grade is a rating as a number: 0 is A, 4 is E, and -1 is no rating. */
export const letterOf = (grade: number): string => style.letters[grade] ?? "–";
export const fillOf = (grade: number): string => style.fills[grade] ?? style.unrated.fill;
export const inkOf = (grade: number): string => style.inks[grade] ?? style.unrated.ink;
export const seriesColour = (place: number): string => style.series[place % style.series.length];
export const groupColour = (group: number): string => style.groups[group % style.groups.length];
export const shapeOf = (place: number): string => style.shapes[place % style.shapes.length];
/** A point's area grows with its rating, so that colour is not the only sign of it. */
export const areaOf = (grade: number): number => style.pointSizes[grade] ?? style.pointSizes[2];
