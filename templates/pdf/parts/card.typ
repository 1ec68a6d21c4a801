// One gear card, and how it is made to fit.
#import "../style.typ": facts, faint, hairline, ink, prose, rust, small-caps, stat-block
#import "excerpts.typ": longest-excerpt
#import "flow/continued.typ": end-of
#import "look.typ": heading-type
#import "odds.typ": is-odds
#import "pictures.typ": fitted-picture
#import "prose.typ": length-in
#import "words.typ": contained-name

#let card-size = (width: 3.5in, height: 5in)
#let card-edge = 0.17in
// The heights that a card's picture tries in turn.
#let (large-picture, small-picture) = (1.7in, 0.9in)
// A card that is too full even with no picture or description drops its optional tables, and shrinks.
#let scales = (0.94, 0.86, 0.78, 0.7)
#let unwanted-facts = ("Variants", "Variant of", "Tags")
#let most-boxes = 40
// A text that is too long even at this rate is not measured, which spares memory.
#let least-height-a-letter = 0.15pt
#let ruling = 0.27in

// A card has no links.
#let go(id, body) = body

#let tracker(name, body) = {
  block(above: 0.9em, grid(
    columns: (auto, 1fr),
    gutter: 0.8em,
    pad(top: 0.35em, small-caps(name)), body,
  ))
}

// Where a player marks Wear, and writes what capacity is left.
#let trackers(given) = {
  let square = box(width: 1.1em, height: 1.1em, baseline: 0.2em, stroke: 0.6pt + ink)
  let blank = box(width: 1fr, height: 1em, stroke: (bottom: 0.5pt + faint))
  if given.wear_boxes > most-boxes {
    tracker("Wear", blank)
  } else if given.wear_boxes > 0 {
    tracker("Wear", ((square,) * given.wear_boxes).join(" "))
  }
  let is-armament = given.sheet.section in ("weapons", "ammunition")
  if not is-armament and given.sheet.blocks.any(own => own.ruleset == "overton") { tracker("Left", blank) }
}

#let description(nodes) = if nodes.len() > 0 { block(width: 100%, emph([#prose(nodes, go)])) }

// With an `excerpt`, it prints that for its description, and says that there is more.
// It costs less to set if it is told its `width`.
#let face(given, width: none, picture: none, excerpt: none, optional-tables: true, may-break: false) = {
  let sheet = given.sheet
  let end(topic) = if may-break { end-of(topic) }
  block(below: 0.55em, text(..heading-type, size: 14pt, contained-name(sheet.name, sheet.name)))
  let is-cut = excerpt != none and excerpt != given.prose
  let more = if is-cut { h(1fr) + " " + box(text(size: 0.8em, fill: faint, emph[More in the book])) }
  block(width: 100%, inset: (bottom: 0.45em), stroke: (bottom: 1pt + rust), small-caps(sheet.kind) + more)
  if picture != none { fitted-picture(sheet.image, picture) }
  if is-cut { description(excerpt) } else { description(given.prose) }
  block(text(size: 9pt, facts(sheet.facts.filter(fact => fact.label not in unwanted-facts), go)))
  end(none)
  for own in sheet.blocks {
    if width != none { own.width = width }
    own.tables = own.tables.filter(each => not is-odds(each) and (optional-tables or not each.is_optional))
    if own.facts.len() + own.tables.len() + own.paragraphs.len() > 0 { stat-block(own, go, with-odds: false) }
    end(own.title)
  }
  trackers(given)
  end(none)
}

// Ruled lines at the foot of a card that has room for them.
#let notes(height) = {
  let count = int((height - 6pt) / ruling)
  let rule = rect(width: 100%, height: ruling, stroke: (bottom: hairline))
  if count >= 3 { place(bottom, block(width: 100%, small-caps("Notes") + stack(..(rule,) * (count - 1)))) }
}

// What a card tries, in turn. Its whole description comes before a picture, and then both share what room there is.
#let choices = (
  (picture: large-picture, is-whole: true),
  (picture: small-picture, is-whole: true),
  (picture: none, is-whole: true),
  (picture: small-picture, is-whole: false),
  (picture: none, is-whole: false),
)

// A card's face within `room`, or none if it would be too small to read. It needs a context.
#let card(given, room) = {
  let tables = given.sheet.blocks.map(own => own.tables).sum(default: ())
  let kept = tables.filter(own => not is-odds(own) and not own.is_optional and own.kind != "ladder")
  // A row is taller than the card's type, so what has this many is not worth measuring.
  if kept.map(own => own.rows.len()).sum(default: 0) * text.size > room.height / scales.last() { return }
  let spare(body, factor) = room.height / factor - measure(body, width: room.width / factor).height
  let gap = par.spacing.to-absolute()
  let height-of(part) = if part == none { 0pt } else { measure(part, width: room.width).height + gap }
  let full-size = face.with(given, width: room.width)
  let bare = full-size(excerpt: ())
  let free = spare(bare, 1)
  for (picture, is-whole) in choices {
    if free < 0pt or (picture != none and given.sheet.image == none) { continue }
    let art = if picture != none { fitted-picture(given.sheet.image, picture) }
    let left-by(nodes) = {
      let left = free - height-of(art)
      let least = length-in(nodes) * least-height-a-letter
      left - if least > left { least } else { height-of(description(nodes)) }
    }
    let excerpt = if is-whole { given.prose } else { longest-excerpt(given.prose, nodes => left-by(nodes) >= 0pt) }
    if excerpt == none { continue }
    let left = left-by(excerpt)
    if left >= 0pt { return full-size(picture: picture, excerpt: excerpt) + notes(left) }
  }
  let has-room-for-picture = given.sheet.image != none and free >= small-picture + gap
  if has-room-for-picture { return full-size(picture: small-picture, excerpt: ()) }
  if free >= 0pt { return bare + notes(free) }
  let body = face(given, excerpt: (), optional-tables: false)
  let factor = scales.find(factor => spare(body, factor) >= 0pt)
  if factor == none { return }
  let enlarged = block(width: room.width / factor, height: room.height / factor, breakable: false, body)
  place(scale(factor * 100%, origin: top + left, enlarged))
}
