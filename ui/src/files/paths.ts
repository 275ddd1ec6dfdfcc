/** The last part of a path, as any system writes it. */
export function nameOf(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

export function isPicture(name: string): boolean {
  return /\.(png|jpe?g|webp|gif)$/i.test(name);
}
