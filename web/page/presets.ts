// Well-known games, each with a board to start from, spelt as a link is.

export const EXAMPLE = "v=1&places=25&board=00000.00000.00000.00000.10001";

export const PRESETS: [name: string, link: string][] = [
  ["Classic", EXAMPLE],
  ["Three colours", "v=1&states=3&places=25&board=11122.01202.22222.20222.01102"],
  ["All lights on", "v=1&goal=1&places=25&board=00000.10010.00000.01010.10101"],
  ["Turning cubes", "v=1&states=4&symbols=↑,→,↓,←&goal=same&places=4&board=1023"],
  [
    "Hexagon arrows",
    "v=1&shape=hex&states=6&symbols=↑,↗,↘,↓,↙,↖&places=37&board=0534.04434.043400.0532500.042350.41235.3235",
  ],
  [
    "Cube",
    "v=1&shape=cube&places=108&board=___101______.___000______.___000______.110100001111.101110010000.000100110100.___000______.___011______.___110______",
  ],
];
