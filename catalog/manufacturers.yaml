manufacturers:
  halyard:
    name: Halyard & Daughters
    description: >
      Boatwrights who found that a hull and a breastplate are the same problem. Their armor is plain, heavy and
      honest, and every town on the river has someone who can patch it.
    extra: {Based in: Stilt Market}
    overton: {dr: 8}

  kiln-nine:
    name: Kiln Nine
    description: >
      A brickworks with one furnace hot enough for armor ceramic. Kilns one to eight still make bricks.
    extra: {Based in: The Clay Cuts}
    overton: {dr: 10}

  marrowgate:
    name: Marrowgate Foundry
    description: >
      The only shop in the delta that can pour a power armor chassis. It sells to all sides, and keeps the
      waiting list long enough that none of them wins.
    extra: {Based in: Marrowgate Lock}
    overton: {dr: 9}

  low-tide:
    name: Low Tide Salvage
    description: Whatever the mud gave up this week, hosed down and fitted with straps. No refunds.
    overton: {dr: 5}

  tern:
    name: Tern Optics
    description: >
      Lens grinders from the old lighthouse service. Their lasers are light and true, and hate the fog.
    extra: {Based in: Gannet Light}

  lamplighters:
    name: The Lamplighters
    description: A guild of hedge mages who mark the safe channels, and sell wards to those who leave them.
    overton: {dr: 6}

  vesper:
    name: Vesper Combine
    description: >
      Traders from somewhere else. Their gear has no seams, no serial numbers and no parts that anyone here
      can replace.
    tags: [ultratech]
    overton: {dr: 18}
