/** What is approved must be what is seen. */

/** Spells out the characters that show as nothing, or that turn their neighbours around. */
export function unhidden(text: string): string {
  return text.replace(
    /(?![\n\t\u200d])[\p{Cc}\p{Cf}]/gu,
    (hidden) => `‹U+${hidden.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}›`,
  );
}

/** An address around the host that it really leads to. Look-alike letters come out as Punycode. */
export function splitAddress(url: string): [before: string, host: string, after: string] {
  try {
    const { href, protocol, username, password, host } = new URL(url);
    const start = username || password ? href.indexOf("@") + 1 : `${protocol}//`.length;
    return [href.slice(0, start), host, href.slice(start + host.length)];
  } catch {
    return [url, "", ""];
  }
}
