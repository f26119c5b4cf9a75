// Words a figure beside its target.

export function atMost(figure: number, target: number, unit: string): string {
  return `${figure.toFixed(2)} ${unit} (at most ${target}: ${verdict(figure <= target)})`;
}

export function atLeast(figure: number, target: number, unit: string): string {
  return `${figure.toFixed(2)} ${unit} (at least ${target}: ${verdict(figure >= target)})`;
}

function verdict(isMet: boolean): string {
  return isMet ? "met" : "NOT MET";
}
