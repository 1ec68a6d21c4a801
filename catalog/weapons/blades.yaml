weapons:
  shucker:
    name: Shucker
    maker: low-tide
    class: blade
    damage_type: vibro
    image: images/shucker.svg
    description: A stubby vibro-knife for opening shells, hatches and negotiations.
    damage: 1D8 M.D.
    range: Melee
    cost: 3,900 credits
    weight: 1 lb
    d20: {vibro_hp: 8, caliber: I}

  reed-cutter:
    name: Reed Cutter
    maker: halyard
    class: blade
    damage_type: vibro
    description: A humming billhook. A really good swing can be more than its field will stand.
    damage: 2D6+1 M.D.
    range: Melee
    cost: 9,500 credits
    weight: 4 lbs
    d20: {vibro_hp: 12, caliber: II}

  boarding-saw:
    name: Boarding Saw
    maker: marrowgate
    class: blade
    damage_type: vibro
    description: Two hands, one purpose. Crews run it past the red line and carry a spare.
    tags: [military]
    modes:
      steady: 3D6 M.D.
      redline: 4D6+2 M.D.
    range: Melee
    cost: 18,000 credits
    weight: 15 lbs
    allow: [fragile-vibro-blade] # it is meant to burn out
    d20: {vibro_hp: 15, caliber: III}

  boat-hook:
    name: Boat Hook
    class: polearm
    damage_type: kinetic
    description: Eight feet of ash with an iron beak. No one is ever asked to leave it at the door.
    tags: [civilian]
    damage: 1D8 S.D.C. plus strength bonus
    range: Melee
    cost: 25 credits
    weight: 5 lbs
    d20: {caliber: I}
