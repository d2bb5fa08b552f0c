import { fingerprinter } from "@mortise/core"
import type { Skill } from "@mortise/tools-workflow"
import type { Document } from "./Document.ts"

/** A skill whose author keeps it from models is not offered. */
export const toSkill = ({ body, description, fields, file, name }: Document): Skill | undefined => {
  const hidden = fields.get("disablemodelinvocation")
  if (typeof hidden === "string" && /^(true|yes|on)$/i.test(hidden)) return undefined
  const hash = fingerprinter()
  // Editors differ on white space at the ends of lines.
  hash.push(Buffer.from([name, description, ...body.split("\n").map((line) => line.trimEnd())].join("\n")))
  return { name, description, version: hash.finish().slice(0, 8), folder: file.folder, body }
}
