natural:
  grit: {name: Grit, d20: {protection: 2/—}}
forcefields:
  screen: {name: Screen, d20: {protection: 14/4 (20)}, overton: {mdc: 30}}
armor:
  hard-suit:
    name: Hard Suit
    d20: {protection: 16/6 (40), csm: sealed, acp: -3, db: -1, durability: 2, masterwork: yes}
    overton: {mdc: 80}
  soft-suit: {name: Soft Suit, d20: {protection: 14/4 (30), csm: -8}, overton: {mdc: 100, dr: 7}}
  coat: {name: Coat, area: torso, covers: [arms, legs], d20: {protection: 12/2 (15), csm: -5, acp: -1}}
  plate: {name: Plate, area: torso, d20: {protection: 15/5 (20), csm: -3, acp: -2}}
  shin-guards: {name: Shin Guards, area: legs, d20: {protection: 13/3 (10), csm: -3}}
  helm: {name: Helm, area: head, air_supply: yes, d20: {protection: 18/8 (10), csm: -2}}
  cuffs: {name: Cuffs, area: arms, d20: {protection: 11/1 (5), csm: -1}}
  hides: {name: Hides, d20: {protection: 3/— (10), csm: -0}, overton: {sdc: 50}}
  door: {name: Door, category: object, d20: {protection: 15/5 (30)}}
  bright-frame: {name: Bright Frame, category: power-armor, overton: {mdc: 770, half_damage_from: laser}}
weapons:
  rifle: {name: Rifle, damage: 3D6 M.D.}
  pistol: {name: Pistol, damage: 1D6 M.D.}
  big-gun: {name: Big Gun, class: vehicle-gun, damage: 3D6x10 M.D.}
  knife: {name: Knife, damage: 2D6 M.D., d20: {vibro_hp: 10}}
loadouts:
  guard: {name: Guard, wears: [grit, hard-suit, screen]}
  spy: {name: Spy, wears: [soft-suit, coat]}
  rider: {name: Rider, wears: [soft-suit, helm, shin-guards]}
  picker: {name: Picker, wears: [coat, plate, shin-guards, helm]}
  hoarder: {name: Hoarder, wears: [coat, plate, shin-guards, helm, cuffs]}
