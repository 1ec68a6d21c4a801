// The title page.
#import "../style.typ": small-caps
#import "look.typ": cover-accent, cover-fill, heading-type, is-printer-friendly, on-cover, page-size
#import "pictures.typ": centered-picture, size-within
#import "words.typ": contained, shrunk

#let cover(about, art) = page(fill: cover-fill, margin: 0pt, footer: none, context {
  let paper = page-size()
  let edge = 2.2cm
  let width = paper.width - 2 * edge
  let title = text(..heading-type, size: 4.6em, contained(par(leading: 0.28em, about.title)))
  let authors = text(size: 1.5em, contained(about.authors.join(", ", last: " and ")))
  let edition = "House rules for Rifts  ·  Version " + about.version
  let imprint = text(size: 1.2em, contained(small-caps(edition, fill: on-cover)))
  // A title is made smaller rather than have an ordinary word of it broken.
  let longest = measure(text(..heading-type, size: 4.6em, about.title.split(" ").join("\n"))).width
  let top = pad(x: edge, {
    block(below: 0.8cm, shrunk(width, 6cm, text(size: calc.clamp(0.98 * width / longest, 0.5, 1) * 1em, title)))
    block(below: 0.6cm, line(length: 3cm, stroke: 3pt + cover-accent))
    shrunk(width, 2.6cm, authors)
  })
  let foot = pad(x: edge, bottom: 1.8cm, shrunk(width, 1.2cm, imprint))
  set text(fill: on-cover)
  set block(spacing: 0pt)
  v(1.6cm)
  v(1fr)
  top
  v(0.8cm)
  v(0.8fr)
  if art == none { v(2fr) } else {
    let room = paper.height - measure(top).height - measure(foot).height - 3.4cm
    let bleeds = not is-printer-friendly and size-within(art, paper.width, room).width > 0.99 * paper.width
    centered-picture(art, if bleeds { paper.width } else { width }, room)
  }
  v(0.8cm)
  v(0.4fr)
  foot
})
