// Links and page numbers. No part of the book knows a page's number, so it leaves a slot for one.
#import "../style.typ": data, faint, rust
#import "look.typ": heading-type, semibold-type
#import "slots.typ": slot
#import "words.typ": contained-name

#let widest-page-number = "0000"
#let leader-dots = (paint: faint, thickness: 0.4pt, dash: "dotted")

// The type of each kind of line that ends in a page number.
#let line-types = (
  chapter: (..heading-type, size: 10.5pt, fill: rust),
  parent: (..semibold-type, size: 9pt),
  plain: (size: 9pt),
  summary: (size: 8.2pt),
)

#let entry-key(id) = "entry-" + id

// A `book.typ` or `cards.typ` of the author's makes a whole document, which has its own links.
#let link-to(key, body) = if "sections" in data { body } else { link("mdcforge:" + key, body) }

#let plain-link(id, body) = if id in data.unprinted { body } else { link-to(entry-key(id), body) }
#let go(id, body) = if id in data.unprinted { body } else { plain-link(id, text(fill: rust, body)) }

// Typst refuses to link to an address that is very long.
#let web-link(address, body) = {
  if address == none or address.len() > 8000 { body } else { link(address, underline(body)) }
}

// In `em` of the line's type. It needs a context.
#let number-room(style) = {
  let own = line-types.at(style)
  let (width, height) = measure(text(..own, widest-page-number))
  let gap = if style == "summary" { 0pt } else { 1pt }
  (width: (width + gap) / own.size * 1em, height: height / own.size * 1em)
}

#let leader(style) = box(width: 1fr, stroke: (bottom: if style in ("parent", "plain") { leader-dots }))

#let page-of(key, style, room) = box(..room, slot("page:" + style + ":" + key))

// What fills that slot. It needs a context.
#let page-number(style, number) = {
  text(..line-types.at(style), box(width: number-room(style).width, leader(style) + str(number)))
}

// A line of the contents or the index. The page number has room of its own, so it never changes where the words wrap.
#let listed(key, name, style, room) = {
  let indent = 0.8em
  let words = par(hanging-indent: indent, leading: 0.4em, link-to(key, name + " " + leader(style)))
  block(width: 100%, inset: (right: room.width), {
    contained-name(name, words, indent: indent)
    place(bottom + right, dx: room.width, link-to(key, page-of(key, style, room)))
  })
}
