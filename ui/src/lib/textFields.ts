const WITHOUT_TEXT = ["checkbox", "radio", "range", "color", "file", "button", "submit"];

export function isTextField(target: EventTarget | null): boolean {
  if (target instanceof HTMLInputElement) return !WITHOUT_TEXT.includes(target.type);
  return target instanceof HTMLTextAreaElement;
}
