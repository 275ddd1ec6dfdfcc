/** A pattern that matches just this text. `RegExp.escape` is too new for the web views. */
export function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
