// A page with slots for some cards, and the lines to cut them out by.
#import "../style.typ": data, faint
#import "../parts/card.typ": card-edge, card-size
#import "../parts/card-grid.typ": card-grid
#import "../parts/look.typ": card-type, paper-fill
#import "../parts/slots.typ": piece-slot

#set document(title: data.title + ": gear cards", date: none)
#show: card-type
#set page(margin: 0pt)
#context if data.count == 0 { page[] } else {
  let (across, down) = card-grid()
  align(center + horizon, grid(
    columns: (card-size.width,) * across, rows: (card-size.height,) * down, inset: card-edge, align: top + left,
    stroke: (thickness: 0.4pt, paint: faint, dash: "dashed"),
    ..range(data.count).map(at => grid.cell(fill: paper-fill, piece-slot("card:" + str(at)))),
  ))
}
