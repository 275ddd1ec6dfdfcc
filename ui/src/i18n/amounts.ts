import { number, plural, strings } from "./strings";

const s = strings({
  milliseconds: (count: number) => [`${count} ms`, `${count} 毫秒`],
  seconds: (count: string) => [`${count} s`, `${count} 秒`],
  bytes: (count: number) => [plural(count, "byte"), `${count} 字节`],
  megabytesOf: (done: string, all: string) => [`${done} of ${all} MB`, `${done} / ${all} MB`],
  minutes: (count: number) => [`${number(count)} min`, `${number(count)} 分钟`],
  hours: (count: number) => [`${count} h`, `${count} 小时`],
});

/** A task's length: "45 min", "2 h", "1 h 30 min". */
export function lengthLabel(minutes: number): string {
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  if (hours === 0) return s.minutes(rest);
  return rest === 0 ? s.hours(hours) : `${s.hours(hours)} ${s.minutes(rest)}`;
}

export function duration(milliseconds: number): string {
  if (milliseconds < 1000) return s.milliseconds(milliseconds);
  if (milliseconds < 120_000) return s.seconds((milliseconds / 1000).toFixed(1));
  return s.minutes(Math.round(milliseconds / 60_000));
}

export function percent(rate: number): string {
  return `${Math.round(100 * rate)}%`;
}

export function size(bytes: number): string {
  if (bytes < 1000) return s.bytes(bytes);
  return bytes < 999_500 ? `${Math.round(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** For a model: whole megabytes, or gigabytes to a tenth. */
export function largeSize(bytes: number): string {
  return bytes < 999_500_000 ? `${megabytes(bytes)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

/** To the cent, but a smaller amount is never shown as nothing. */
export function money(amount: number, currency: string): string {
  const digits: Intl.NumberFormatOptions =
    amount > 0 && amount < 0.01
      ? { maximumSignificantDigits: 2 }
      : { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return currency + amount.toLocaleString("en", digits);
}

export function megabytes(bytes: number): string {
  return number(Math.round(bytes / 1e6));
}

export function downloaded(bytes: number, total: number): string {
  return s.megabytesOf(megabytes(bytes), megabytes(total));
}

export function timeOrDash(milliseconds: number | null): string {
  return milliseconds === null ? "–" : duration(milliseconds);
}
