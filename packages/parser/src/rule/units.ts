// The units that an amount may have.

export type MeasureKind =
  "duration" | "size" | "weight" | "length" | "volume" | "share" | "temperature" | "money" | "date";

export interface Measure {
  readonly kind: MeasureKind;
  /** Amounts of one dimension can be converted: a kind, or else one currency or temperature scale. */
  readonly dimension: string;
  /** In the dimension's first unit. */
  readonly size: number;
}

/** For each kind, or `kind dimension`, the names of its units and their sizes. */
const UNITS: Readonly<Record<string, Readonly<Record<string, number>>>> = {
  duration: {
    "s sec secs second seconds": 1,
    "ms millisecond milliseconds": 0.001,
    "min mins minute minutes": 60,
    "h hr hrs hour hours": 3600,
    "d day days": 86_400,
    "week weeks": 604_800,
    "month months": 2_629_800,
    "year years yr yrs": 31_557_600,
  },
  size: {
    "byte bytes": 1,
    "kb kilobyte kilobytes": 1e3,
    "mb megabyte megabytes": 1e6,
    "gb gigabyte gigabytes": 1e9,
    "tb terabyte terabytes": 1e12,
    "kib ki": 2 ** 10,
    "mib mi": 2 ** 20,
    "gib gi": 2 ** 30,
    "tib ti": 2 ** 40,
  },
  weight: {
    "g gram grams": 1,
    "mg milligram milligrams": 0.001,
    "kg kilo kilos kilogram kilograms": 1000,
    "tonne tonnes": 1e6,
    "lb lbs": 453.592,
    "oz ounce ounces": 28.3495,
  },
  length: {
    "m metre metres meter meters": 1,
    "mm millimetre millimetres millimeter millimeters": 0.001,
    "cm centimetre centimetres centimeter centimeters": 0.01,
    "km kilometre kilometres kilometer kilometers": 1000,
    "inch inches": 0.0254,
    "ft foot feet": 0.3048,
    "mile miles": 1609.344,
  },
  volume: { "l litre litres liter liters": 1, "ml millilitre millilitres milliliter milliliters": 0.001 },
  share: { "% percent pct": 1 },
  date: { date: 1 },
  "temperature °C": { "° °c c degree degrees celsius": 1 },
  "temperature °F": { "°f f fahrenheit": 1 },
  "money USD": { "$ usd dollar dollars": 1, "cent cents": 0.01 },
  "money EUR": { "€ eur euro euros": 1 },
  "money GBP": { "£ gbp pound pounds": 1 },
  "money JPY": { "¥ jpy yen": 1 },
  ...Object.fromEntries(
    "CHF CAD AUD NZD SEK NOK DKK PLN INR CNY BRL MXN ZAR SGD HKD"
      .split(" ")
      .map((code) => [`money ${code}`, { [code.toLowerCase()]: 1 }]),
  ),
};

const MEASURES = new Map<string, Measure>();
for (const [key, units] of Object.entries(UNITS)) {
  const [kind, dimension = kind] = key.split(" ") as [MeasureKind, string?];
  for (const [names, size] of Object.entries(units))
    for (const name of names.split(" ")) MEASURES.set(name, { kind, dimension, size });
}

export function measureOf(unit: string): Measure | undefined {
  return MEASURES.get(unit);
}
