import { FileImage, FileSpreadsheet, FileText } from "lucide-react";
import type { ReactNode } from "react";
import { isPicture } from "./paths";

export function FileIcon({ name }: { name: string }): ReactNode {
  if (isPicture(name)) return <FileImage />;
  return /\.(csv|tsv|xlsx)$/i.test(name) ? <FileSpreadsheet /> : <FileText />;
}
