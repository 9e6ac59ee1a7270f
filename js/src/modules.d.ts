declare module "*.css" {
  const text: string;
  export default text;
}

declare module "jstat" {
  const jStat: {
    ibeta(x: number, a: number, b: number): number;
    lowRegGamma(a: number, x: number): number;
  };
  export default jStat;
}
