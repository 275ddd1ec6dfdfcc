import { fieldNames } from "./strings";

/** `add_task`, `add-task` or `addTask` as "Add task". */
export function readable(name: string): string {
  const words = name
    .replace(/[_-]+/g, " ")
    .replace(/([a-z])([A-Z][a-z])/g, (_, end, start) => `${end} ${start.toLowerCase()}`)
    .trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function fieldName(key: string): string {
  return Object.hasOwn(fieldNames, key)
    ? fieldNames[key as keyof typeof fieldNames]
    : readable(key);
}
