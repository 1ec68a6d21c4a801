armor:
  reed-vest:
    name: Reed Vest
    maker: kiln-nine
    area: torso
    description: Ceramic rods quilted into canvas. It rattles, and it is the first armor that most people buy.
    tags: [civilian]
    cost: 7,500 credits
    weight: 7 lbs
    d20: {protection: 13/3 (15), csm: -3, acp: -1, durability: 3, caliber: I}
    overton: {mdc: 28}

  tar-slicker:
    name: Tar Slicker
    maker: halyard
    area: torso
    covers: [arms, legs]
    description: An ankle-length rain cape with mesh in the lining. It passes for a coat, because it is one.
    tags: [civilian]
    cost: 6,000 credits
    weight: 8 lbs
    d20: {protection: 11/1 (12), csm: -5, acp: -1, durability: 3, caliber: I}
    overton: {mdc: 16}

  boiler-cuirass:
    name: Boiler Cuirass
    maker: low-tide
    area: torso
    description: Two curved plates from a ship's boiler. The pressure gauge is left on for luck.
    tags: [salvage]
    cost: 9,000 credits
    weight: 24 lbs
    d20: {protection: 15/5 (25), csm: -3, acp: -4, db: -1, durability: 4, caliber: I}
    overton: {mdc: 52}

  bell-helm:
    name: Bell Helm
    maker: halyard
    area: head
    air_supply: yes
    image: images/bell-helm.svg
    description: A round helm with twenty minutes of air. It seals nothing below the collar.
    cost: 5,200 credits
    weight: 6 lbs
    d20: {protection: 16/6 (12), csm: -2, acp: -1, durability: 4, caliber: II}
    overton: {mdc: 40}

  kettle-hat:
    name: Kettle Hat
    maker: low-tide
    area: head
    description: Keeps off rain and shrapnel, and boils enough water for two.
    tags: [salvage]
    cost: 1,400 credits
    weight: 3 lbs
    d20: {protection: 12/2 (8), csm: -1, durability: 2, caliber: I}
    overton: {mdc: 18}

  tile-bracers:
    name: Tile Bracers
    maker: kiln-nine
    area: arms
    description: Wrist to elbow, in overlapping tiles that can be swapped one at a time.
    cost: 2,600 credits
    weight: 3 lbs
    d20: {protection: 13/3 (8), csm: -1, durability: 3, caliber: I}
    overton: {mdc: 14}

  oyster-gloves:
    name: Oyster Gloves
    maker: low-tide
    area: hands
    description: Made for shucking the kind of oyster that shucks back.
    cost: 900 credits
    weight: 1 lb
    d20: {protection: 11/1 (4), csm: -1, durability: 2, caliber: I}
    overton: {mdc: 6}

  marsh-waders:
    name: Marsh Waders
    maker: halyard
    area: legs
    covers: [feet]
    description: Plated to the hip. In the delta most attacks come from below.
    cost: 4,800 credits
    weight: 9 lbs
    d20: {protection: 14/4 (14), csm: -3, acp: -1, durability: 4, caliber: I}
    overton: {mdc: 26}

  mud-pattens:
    name: Mud Pattens
    maker: low-tide
    area: feet
    description: Broad steel soles that spread a walker's weight, and whatever they step on.
    cost: 700 credits
    weight: 4 lbs
    d20: {protection: 12/2 (6), csm: -0, durability: 3, caliber: I}
    overton: {mdc: 10}
