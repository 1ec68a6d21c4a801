// A page for the face of each card. What no card can hold comes after them, on pages of the paper's size.
#import "../style.typ": data
#import "../parts/card.typ": card, card-edge, card-size, face
#import "../parts/card-grid.typ": card-grid
#import "../parts/flow/continued.typ": marked-where-broken
#import "../parts/look.typ": card-type, page-size, paper-fill
#import "../parts/slots.typ": filling, report
#import "../parts/words.typ": within

#let room = (width: card-size.width - 2 * card-edge, height: card-size.height - 2 * card-edge)
#let page-margin = 0.6in

#show: card-type
#context within(room.width - 2em.to-absolute(), context {
  let cards = data.entries.map(given => card(given, room))
  let fitting = cards.filter(body => body != none)
  report((faces: fitting.len(), ..card-grid()))
  for body in fitting { filling(block(..room, breakable: false, body), room.width, height: room.height) }
  for (given, body) in data.entries.zip(cards) {
    if body != none { continue }
    let width = page-size().width - 2 * page-margin
    let whole = marked-where-broken(given.sheet.name, width, face(given, may-break: true))
    page(fill: paper-fill, margin: page-margin, whole)
  }
})
