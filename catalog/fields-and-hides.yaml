forcefields:
  squall-screen:
    name: Squall Screen
    maker: tern
    description: A belt projector that hisses in the rain, and so is always hissing.
    cost: 64,000 credits
    weight: 5 lbs
    extra: {Duration: Six hours on one cell}
    d20: {protection: 13/3 (15), caliber: III}
    overton: {mdc: 35}

  squall-screen-heavy:
    name: Squall Screen, Heavy
    extends: squall-screen
    description: The same projector with a backpack of cells.
    cost: 118,000 credits
    weight: 16 lbs
    d20: {protection: 15/5 (25), caliber: IV}
    overton: {mdc: 65}

  vesper-halo:
    name: Vesper Halo
    maker: vesper
    description: A ring of light that hangs behind the head. Fire and plasma slide around it.
    tags: [ultratech]
    cost: Not for sale
    weight: 8 oz
    d20: {protection: 16/6 (40), caliber: V}
    overton: {mdc: 50, half_damage_from: [plasma, fire]}

  lantern-ward:
    name: Lantern Ward
    maker: lamplighters
    description: A spell. The caster lights a lamp, and harm stays outside the light for as long as it burns.
    tags: [magic]
    extra: {Duration: One minute a level}
    d20: {protection: 12/2 (18)}
    overton: {mdc: 8 per level}

  lantern-ward-master:
    name: Lantern Ward, Master's
    extends: lantern-ward
    description: The [ward](entry:lantern-ward) as a guild master casts it.
    level: 7 # turns the formula into a number
    d20: {protection: 14/4 (28)}

natural:
  weathered:
    name: Weathered
    description: A class ability. Twenty years on the water have left nothing soft.
    d20: {protection: 2/—}
    overton: {sdc: 15}

  snapper-shell:
    name: Snapper Shell
    description: The back of a delta snapper, which grows to the size of a skiff and has the same top speed.
    tags: [creature]
    d20: {protection: 16/6}
    overton:
      mdc: {main body: 110, head: 30, legs: {capacity: 25, count: 4}}
      dr: 9

  brine-blood:
    name: Brine Blood
    description: Those born on a spring tide knit like coral, and do not burn well.
    tags: [magic]
    d20: {protection: 11/1}
    overton: {mdc: 12, dr: 5, half_damage_from: [fire]}
