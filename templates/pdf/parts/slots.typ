// The book is set in parts, which mdcforge joins. This is how a part tells it what belongs where.

// What the step has found out.
#let report(value) = [#metadata(value)<report>]

// A picture of one point, whose pixels spell a name. What has that name takes its place, with its top left corner here.
#let slot(name) = {
  let pixels = bytes("mdcforge:" + name)
  let format = (encoding: "luma8", width: pixels.len(), height: 1)
  place(top + left, dy: -1pt, image(pixels, format: format, width: 1pt, height: 1pt, fit: "stretch"))
}

// The same for what may hold links and headings, which must be moved with it.
#let piece-slot(name) = [#metadata((slot: name))<spot>] + slot(name)

// A page that is copied into a slot. It has none of what the pages around that slot have already.
#let filling(body, width, height: auto) = {
  let layers = (fill: none, background: none, foreground: none, header: none, footer: none)
  page(width: width, height: height, flipped: false, margin: 0pt, ..layers, body)
}

// A bookmark, which links go to by its `key`. One of level 1 names the pages from here on, at their foot.
#let bookmark(key, level, title) = place[#metadata((key: key, level: level, title: title))<spot>]

// What the pages after this one say at their foot.
#let next-pages-are(title) = place[#metadata((level: 0, title: title))<spot>]
