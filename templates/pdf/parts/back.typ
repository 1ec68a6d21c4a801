// The rules in brief, and the index.
#import "../style.typ": color-of, facts, faint, rust, sheet-table
#import "flow/pieces.typ": piece, together
#import "links.typ": entry-key, go, line-types, listed, number-room
#import "look.typ": heading-type

#let rules-pieces(given, columns) = {
  let color = color-of(given.ruleset)
  let piece = piece.with(columns: columns)
  together(given.title, (
    piece(text(..heading-type, size: 15pt, fill: color, given.title), above: 22pt, sticky: true),
    ..given.facts.map(fact => piece(facts((fact,), go), above: 8pt)),
    ..given.tables.map(own => piece(text(size: 9pt, sheet-table(own, color, go)), above: 14pt)),
    ..given.paragraphs.map(own => piece(text(size: 9pt, fill: faint, emph(own)))),
  ))
}

// Each of `lines` is an id and a name, and the letter that it is the first under, if any. It needs a context.
#let index-pieces(lines) = {
  let piece = piece.with(columns: 3, is-printed: true)
  let room = number-room("plain")
  for (id, name, initial) in lines {
    if initial != none { (piece(text(..heading-type, size: 11pt, fill: rust, initial), above: 12pt, sticky: true),) }
    (piece(text(..line-types.plain, listed(entry-key(id), name, "plain", room)), above: 5.2pt),)
  }
}
