/** Reads the flat JSON Schema of a server's form, and checks what is entered against it. */

import type { JsonValue } from "../../ipc/bindings";
import { numberProblem, readNumber } from "../../lib/numbers";
import { readable } from "../names";
import { s } from "./strings";

interface Choices {
  enum?: string[];
  enumNames?: string[];
  oneOf?: { const: string; title?: string }[];
  anyOf?: { const: string; title?: string }[];
}

interface Property extends Choices {
  type?: string;
  title?: string;
  description?: string;
  default?: JsonValue;
  format?: string;
  minLength?: number;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
  minItems?: number;
  maxItems?: number;
  items?: Choices;
}

export interface Input extends Property {
  name: string;
  label: string;
  required: boolean;
  options: [value: string, label: string][];
  example?: string;
}

export type Entered = string | boolean | string[];

function isDay(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text) === true;
}

const TIME = /^[T ]([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?$/;

const FORMATS = new Map<string | undefined, { example: string; fits: (text: string) => boolean }>([
  ["email", { example: "name@example.com", fits: (text) => /^[^\s@]+@[^\s@]+$/.test(text) }],
  ["uri", { example: "https://example.com", fits: (text) => /^[a-z][a-z\d+.-]*:\S+$/i.test(text) }],
  ["date", { example: "2030-01-31", fits: isDay }],
  [
    "date-time",
    {
      example: "2030-01-31 09:30",
      fits: (text) => isDay(text.slice(0, 10)) && TIME.test(text.slice(10)),
    },
  ],
]);

function optionsOf({ enum: values = [], enumNames, oneOf, anyOf }: Choices): Input["options"] {
  return (
    (oneOf ?? anyOf)?.map((option) => [option.const, option.title ?? option.const]) ??
    values.map((value, index) => [value, enumNames?.[index] ?? value])
  );
}

export function inputsOf(schema: JsonValue): Input[] {
  const { properties = {}, required = [] } = (schema ?? {}) as {
    properties?: Record<string, Property>;
    required?: string[];
  };
  return Object.entries(properties).map(([name, property]) => ({
    ...property,
    name,
    label: property.title ?? readable(name),
    required: required.includes(name),
    options: optionsOf(property.items ?? property),
    example: FORMATS.get(property.format)?.example,
  }));
}

export function initial({ type, default: given }: Input): Entered {
  if (type === "boolean") return given === true;
  if (type === "array") return Array.isArray(given) ? given.map(String) : [];
  return String(given ?? "");
}

function isEmpty(entered: Entered): boolean {
  return typeof entered === "string" ? !entered.trim() : Array.isArray(entered) && !entered.length;
}

function isNumeric({ type }: Input): boolean {
  return type === "number" || type === "integer";
}

export function problemOf(input: Input, entered: Entered): string | null {
  const { minItems = 0, maxItems = Infinity, minLength = 0, maxLength = Infinity } = input;
  if (typeof entered === "boolean" || (isEmpty(entered) && !input.required)) return null;
  if (Array.isArray(entered)) {
    if (entered.length < minItems) return s.tooFew(minItems);
    return entered.length > maxItems ? s.tooMany(maxItems) : null;
  }
  if (isEmpty(entered)) return s.required;
  if (isNumeric(input))
    return numberProblem(entered, {
      min: input.minimum,
      max: input.maximum,
      whole: input.type === "integer",
    });
  const { length } = [...entered];
  if (length < minLength) return s.tooShort(minLength);
  if (length > maxLength) return s.tooLong(maxLength);
  const format = FORMATS.get(input.format);
  return format && !format.fits(entered.trim()) ? s.writeLike(format.example) : null;
}

function toValue(input: Input, entered: Entered): JsonValue {
  if (typeof entered !== "string") return entered;
  if (isNumeric(input)) return readNumber(entered);
  if (input.format === "date-time") return new Date(entered.trim().replace(" ", "T")).toJSON();
  return input.format ? entered.trim() : entered;
}

/** The answer to send. What is optional and was left empty is left out. */
export function valuesOf(filled: [Input, Entered][]): JsonValue {
  return Object.fromEntries(
    filled
      .filter(([input, entered]) => input.required || !isEmpty(entered))
      .map(([input, entered]) => [input.name, toValue(input, entered)]),
  );
}
