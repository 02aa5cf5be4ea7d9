//! What a layer's name says that it holds, by the usual standards and in the major languages.
//!
//! A term is a whole word, unless a `*` at either end lets the word go on there.

use super::Role;

#[rustfmt::skip]
const WALLS: &[&str] = &[
    "*wall*", "partition*", "prtn", "*wand*", "*wänd*", "*waende*", "*mauer*", "mur", "murs", "cloison*", "voile",
    "voiles", "muro", "muros", "muri", "muratur*", "*pared*", "tabique*", "parete", "pareti", "tramezz*", "alvenaria*",
    "muur", "*muren", "*vägg*", "*vegg*", "væg*", "seinä*", "ścian*", "scian*", "stěn*", "steny", "zdi", "zdivo",
    "falak", "pereti", "pereți", "duvar*", "τοίχ*", "τοιχ*", "стен*", "стін*", "перегород*", "*墙*", "*牆*", "*壁*",
    "*間仕切*", "*벽*", "*جدار*", "*جدران*", "*حوائط*", "קיר*", "dinding", "tường",
];

#[rustfmt::skip]
const COLUMNS: &[&str] = &[
    "column*", "col", "cols", "colu", "pillar*", "pier", "piers", "*stütze*", "*stuetze*", "*pfeiler*", "säule*",
    "poteau*", "pilier*", "colonn*", "pilar*", "pilastr*", "coluna*", "kolom*", "kolon*", "pelare", "søyle*", "søjle*",
    "słup*", "slup*", "sloup*", "колон*", "*柱*", "*기둥*", "*أعمدة*",
];

#[rustfmt::skip]
const DOORS: &[&str] = &[
    "door*", "*tür", "*türen", "*tuer", "*tueren", "porte", "portes", "puerta*", "porta", "portas", "*deur", "*deuren",
    "dörr*", "dør*", "ovi", "ovet", "drzwi", "dveř*", "dvere", "kapı*", "kapi", "двер*", "*门*", "*門*", "*扉*", "*ドア*",
    "*建具*", "문", "*출입문*", "*أبواب*", "pintu",
];

#[rustfmt::skip]
const WINDOWS: &[&str] = &[
    "window*", "opening*", "glaz*", "glass", "*fenster*", "fenêtre*", "fenetre*", "vitr*", "ventana*", "finestr*", "janela*", "raam",
    "ramen", "fönster", "vindu*", "ikkuna*", "okno", "okna", "pencere*", "окн*", "витраж*", "*窗*", "*窓*", "*창*",
];

/// Walls that are to go, or lie overhead or under the floor.
#[rustfmt::skip]
const NOT_STANDING: &[&str] = &[
    "demo", "demol*", "démol*", "remov*", "*abbruch*", "*abriss*", "*rückbau*", "derrib*", "sloop*", "rivning*",
    "wyburz*", "*демонтаж*", "снос*", "*拆*", "*撤去*", "*철거*", "futr", "future", "head", "heads", "header*", "lintel*",
    "*sturz*", "linteau*", "dintel*", "abov*", "ovhd", "overhead", "below", "belo", "blw", "hidd*", "hdln", "stem",
    "found*", "footing*", "footer*", "fndn", "*fundament*", "fondation*", "ciment*", "фундамент*", "*基础*", "*基礎*",
];

/// What is written about a building, what stands in it, and what runs through it.
#[rustfmt::skip]
const NO_STRUCTURE: &[&str] = &[
    "*text*", "txt", "dim", "dims", "dimension*", "iden", "anno*", "note", "notes", "label*", "tag", "tags", "symb*",
    "ttlb", "title*", "border", "legend*", "defpoints", "viewport*", "grid*", "axis", "axes", "axe", "achse*", "*raster",
    "ejes", "cntr", "centerline*", "centreline*", "*bemaß*", "*bemass*", "*beschrift*", "cotation*", "cotes", "cotas",
    "размер*", "текст*", "оси", "*标注*", "*寸法*", "*文字*", "*轴*", "*通り芯*", "*치수*",
    "*furn*", "*cabinet*", "case", "casework", "fixt*", "eqpm", "equip*", "appliance*", "*möbel*", "*moebel*", "*möblier*",
    "*schrank*", "*einricht*", "mobili*", "meubl*", "mueble*", "arred*", "meble", "мебел*", "*家具*", "*가구*", "wallpaper*",
    "stair*", "strs", "*treppe*", "escal*", "лестниц*", "*楼梯*", "*階段*",
    "lite", "light*", "*leuchte*", "elec*", "elek*", "powr", "socket*", "hvac", "duct*", "mech", "plumb*", "sanit*",
    "*lüftung*", "ventil*", "вентиляц*", "beam*", "*unterzug*", "poutre*", "viga*", "балк*", "*梁*", "clng", "ceiling*",
    "roof*", "parking", "pkng", "marking*",
];

/// Walls that stop short of the ceiling.
const LOW: &[&str] = &["prht", "partial", "low", "half", "knee", "dwarf", "parapet*", "*brüstung*", "muret*", "*腰壁*"];

/// The US National CAD Standard's names start with a discipline and may end with a status. These are the disciplines of
/// services, and the statuses of what is to be demolished, is future work, or is not in the contract.
const SERVICES: [&str; 5] = ["e", "f", "m", "p", "t"];
const ABSENT: [&str; 3] = ["d", "f", "x"];

struct Name {
    /// In lower case.
    words: Vec<String>,
    /// Whether it has the form of that standard, as in `A-WALL-FULL`.
    is_standard: bool,
}

impl Name {
    fn new(name: &str) -> Self {
        let name = own_name(name);
        let words = name.split(|symbol: char| !symbol.is_alphabetic()).filter(|word| !word.is_empty());
        let mut fields = name.split('-').map(str::len);
        Self {
            words: words.map(str::to_lowercase).collect(),
            is_standard: (fields.next(), fields.next()) == (Some(1), Some(4)),
        }
    }

    fn has(&self, terms: &[&str]) -> bool {
        let matches = |word: &str, term: &str| match (term.strip_prefix('*'), term.strip_suffix('*')) {
            (Some(_), Some(_)) => word.contains(term.trim_matches('*')),
            (Some(end), None) => word.ends_with(end),
            (None, Some(start)) => word.starts_with(start),
            (None, None) => word == term,
        };
        self.words.iter().any(|word| terms.iter().any(|term| matches(word, term)))
    }

    fn is_structure(&self) -> bool {
        self.has(WALLS) || self.has(COLUMNS)
    }

    fn is_absent(&self) -> bool {
        let has_status = self.is_standard && self.words.last().is_some_and(|last| ABSENT.contains(&last.as_str()));
        has_status || self.has(NOT_STANDING)
    }

    fn is_service(&self) -> bool {
        let is_plain_wall = self.words.get(1).is_some_and(|major| major == "wall");
        self.is_standard && !is_plain_wall && self.words.first().is_some_and(|first| SERVICES.contains(&first.as_str()))
    }
}

/// A layer from another drawing carries that drawing's name in front of its own.
pub(super) fn own_name(name: &str) -> &str {
    name.rsplit(['$', '|']).next().unwrap_or(name)
}

/// `None` if the name says nothing.
pub(crate) fn role_by_name(name: &str) -> Option<Role> {
    let name = Name::new(name);
    let is_aside = name.is_absent() || name.is_service() || name.has(NO_STRUCTURE);
    let is_named_after_a_wall = name.is_standard && name.words.get(1).is_some_and(|major| major == "wall");
    if is_aside || (name.is_structure() && name.has(LOW)) {
        Some(Role::Aside)
    } else if name.has(DOORS) && (!name.is_structure() || is_named_after_a_wall) {
        Some(Role::Door)
    } else if name.is_structure() {
        Some(Role::Wall)
    } else {
        name.has(WINDOWS).then_some(Role::Window)
    }
}

/// Whether it names walls or columns, standing or not.
pub(super) fn speaks_of_walls(name: &str) -> bool {
    Name::new(name).is_structure()
}

/// The storey that a layer's name speaks of, as in `GF-WALL`, `1.OG Wände` or `Level 2 walls`.
pub(super) fn storey_of(name: &str) -> Option<String> {
    const STOREYS: &[&str] = &[
        "gf", "ff", "sf", "ground", "first", "second", "third", "basement", "eg", "og", "ug", "dg", "kg", "rdc",
        "etage", "étage", "level", "lvl", "floor", "storey", "story", "planta", "piano", "этаж",
    ];
    let storey = Name::new(name).words.into_iter().find(|word| STOREYS.contains(&word.as_str()))?;
    Some(storey + &String::from_iter(own_name(name).chars().filter(char::is_ascii_digit)))
}

pub(super) fn is_low_wall(name: &str) -> bool {
    let name = Name::new(name);
    name.is_structure() && name.has(LOW) && !name.is_absent()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layers_name_tells_what_it_holds() {
        let cases = [
            (Some(Role::Wall), "A-WALL;Walls;base$0$A-WALL-FULL;Außenwände;MURS_EXT;Стены;drywall system;Pareti;柱"),
            (Some(Role::Wall), "A-WALL-DEMOUNTABLE;A-WALL-FULL-N;A-WALL-PATT;S-COLS;POTEAUX;Wall D;walls and doors"),
            (Some(Role::Door), "A-DOOR;Doors;Innentüren;A-GARAGE-DOOR;Двери;A-WALL-DOOR"),
            (Some(Role::Window), "A-GLAZ;Fenster;Windows"),
            (
                Some(Role::Aside),
                "S-STEM-WALL;A-WALL-DEMO;A-WALL-FULL-D;A-WALL-HEAD;A-WALL-PRHT;A-WALL-ABOV;A-DOOR-IDEN",
            ),
            (Some(Role::Aside), "wall street|A-FURN;E-LITE-WALL;Wand_Abbruch;Wandschrank;WallCabinet;梁"),
            (None, "0;Layer1;mural;colour;outdoor;Portal"),
        ];
        for (role, names) in cases {
            for name in names.split(';') {
                assert!(role_by_name(name) == role, "{name}");
            }
        }
    }
}
