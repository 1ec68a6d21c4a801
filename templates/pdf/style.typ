// The colors, the font, and the parts of an entry that the book and the cards share.
// `theme` in supplement.yaml sets the colors and the font, and any that you write here wins over it.
#let data = json("book.json")

#let ink = rgb(data.colors.text)
#let faint = rgb(data.colors.faint)
#let rust = rgb(data.colors.accent)
#let teal = rgb(data.colors.second)
#let sand = rgb(data.colors.panel)
#let hairline = 0.4pt + rgb(data.colors.line)
#let body-font = json("fonts.json").body.families

#let color-of(ruleset) = if ruleset == "overton" { teal } else { rust }
#let small-caps(body, fill: faint) = text(size: 0.8em, tracking: 0.06em, fill: fill, weight: "semibold", upper(body))
#let picture(path, ..size) = image(data.images.at(path), fit: "contain", ..size)

// The files in parts/ take their colors from this one, so each is imported only when it is called for.
#let value(..given) = { import "parts/facts.typ": value; value(..given) }
#let facts(..given) = { import "parts/facts.typ": facts; facts(..given) }
#let figures(..given) = { import "parts/tables/fitted.typ": figures; figures(..given) }
#let bar(..given) = context { import "parts/odds.typ": bar; bar(..given) }
#let ladder(..given) = { import "parts/sheet-tables.typ": ladder; ladder(..given) }
#let sheet-table(..given) = { import "parts/sheet-tables.typ": sheet-table; sheet-table(..given) }
#let is-short(..given) = { import "parts/blocks.typ": is-short; is-short(..given) }
#let stat-block(..given) = { import "parts/blocks.typ": stat-block; stat-block(..given) }
#let prose(..given) = { import "parts/prose.typ": prose; prose(..given) }
