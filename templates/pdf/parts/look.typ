// The page's measures, and the rest of the theme.
#import "../style.typ": body-font, data, ink, sand

#let margin = (x: 1.8cm, top: 1.7cm, bottom: 1.9cm)
#let gutter = 0.7cm
#let sides = if type(margin) == dictionary { margin.keys().sorted() }
#assert(sides == ("bottom", "top", "x"), message: "`margin` must have `x`, `top` and `bottom`, and no other sides")

#let is-printer-friendly = data.printer_friendly
// White needs no ink, unless it lies on colored paper.
#let is-bare(color) = color == rgb("#ffffff") and color == rgb(data.colors.paper)
#let background(color) = if not is-printer-friendly and not is-bare(color) { color }
#let paper-fill = background(rgb(data.colors.paper))
#let panel-fill = background(sand)
#let cover-fill = background(rgb(data.colors.cover))
#let on-cover = rgb(data.colors.on_cover)
#let cover-accent = rgb(data.colors.cover_accent)

#let fonts = json("../fonts.json")
#let body-type = (font: body-font, overhang: false, weight: fonts.body.weight, stretch: fonts.body.stretch * 100%)
// Where the author's font lacks a face, the built-in font lends its own.
#let lent(has-face) = if has-face or body-font != fonts.body.families { (:) } else { (font: body-font.last()) }
#let bold-font = lent(fonts.body.has_bold)
#let italic-font = lent(fonts.body.has_italic)
#let bold-type = (..bold-font, weight: "bold")
#let semibold-type = (..bold-font, weight: "semibold")
#let italic-type = (..italic-font, style: "italic")
#let heading-type = if fonts.headings == none { (weight: "bold") } else {
  (font: fonts.headings.families, weight: fonts.headings.weight, stretch: fonts.headings.stretch * 100%)
}
// A heading that is no larger than the text has only its weight to show for it.
#let minor-heading-type = if fonts.headings == none { bold-type } else { heading-type }

// Every part starts with this page, which is then thrown away. Parts that use no other letters come to hold the very
// same fonts, and the book needs only one copy of them.
#let specimen = {
  let latin = (..range(32, 127), ..range(160, 256)).map(str.from-unicode).join(" ")
  let letters = latin + " ff fi fj fl ffi ffl ft tt Th Qu Œ œ ‘ ’ “ ” „ – — … • − €"
  page(footer: none, for face in ((:), bold-type, semibold-type, italic-type, heading-type) { text(..face, letters) })
}

#let in-type(size, body) = {
  set text(..body-type, size: size, fill: ink, hyphenate: false)
  show strong: set text(..bold-font)
  show emph: set text(..italic-font)
  specimen
  body
}

#let book-type(body) = {
  set page(paper: data.paper, margin: margin, fill: paper-fill)
  set text(number-type: "lining")
  set par(leading: 0.55em, spacing: 0.9em)
  in-type(10pt, body)
}

#let card-type(body) = {
  set page(paper: data.paper)
  set par(leading: 0.5em, spacing: 0.8em)
  in-type(10.5pt, body)
}

// These need a context.
#let page-size() = {
  if page.flipped { (width: page.height, height: page.width) } else { (width: page.width, height: page.height) }
}
#let page-room() = (width: page-size().width - 2 * margin.x, height: page-size().height - margin.top - margin.bottom)
#let column-width(count) = (page-room().width - (count - 1) * gutter) / count
