use std::cell::RefCell;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::*;
use crate::grid::Cell;

/// Words a setting as a keyword, and keeps what it hears.
#[derive(Default)]
struct Notebook(RefCell<Vec<String>>);

impl FrontEnd for Notebook {
    fn word(&self, mention: Mention) -> Option<String> {
        Some(match mention {
            Mention::Setting(name, value) => format!("{name}={}", value.unwrap_or("")),
            Mention::Command(name) => format!("{}()", name.replace(' ', ".")),
        })
    }

    fn note(&self, note: &str) {
        self.0.borrow_mut().push(format!("note: {note}"));
    }

    fn warn(&self, warning: &str) {
        self.0.borrow_mut().push(format!("warning: {warning}"));
    }
}

fn parsed<Q: DeserializeOwned>(keys: Value) -> Q {
    serde_json::from_value(keys).unwrap()
}

fn answered<Q: Question<Answer: Answer> + DeserializeOwned>(keys: Value) -> Value {
    serde_json::from_str(&parsed::<Q>(keys).ask(&Run::new(), &()).unwrap().to_json()).unwrap()
}

fn refused<Q: Question + DeserializeOwned>(keys: Value) -> String {
    let notebook = Notebook::default();
    explain(&parsed::<Q>(keys).ask(&Run::new(), &notebook).err().unwrap(), &notebook)
}

fn file(text: &str) -> Value {
    json!({ "name": "in.txt", "text": text })
}

fn assert_crosses<Q: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(question: Q) {
    assert_eq!(serde_json::from_str::<Q>(&serde_json::to_string(&question).unwrap()).unwrap(), question);
}

#[test]
fn a_question_crosses_as_json_with_its_files_whole() {
    let image = File::new("plan.png", [0x89, b'P', 0xff, 0]);
    let width: crate::format::Length = "3.1250mm".parse().unwrap();
    let plan = cameras::Setting::new(image.clone()).width(width).inside(Cell::new(3, 4)).fov(70.5);
    assert_crosses(cameras::Place::new(plan.clone()).budget(3).sites(File::new("sites.csv", "row,col\r\n")));
    assert_crosses(cameras::Aim::new(plan.clone()).headings(8));
    assert_crosses(cameras::Show::new(plan));
    assert_crosses(towers::Aim::new(image.clone()).most(true));
    let board = tiles::Setting::new().board(image.clone()).moves(crate::tiles::Moves::Rotate);
    assert_crosses(tiles::Count::new(board.clone()).modulus(std::num::NonZeroU64::MAX).gaps(true));
    assert_crosses(tiles::List::new(board).up_to_symmetry(true));
    assert_crosses(judge::Stress::new(judge::Problem::Cctv).input(image));
}

#[test]
fn a_misspelt_key_is_refused() {
    assert!(serde_json::from_value::<tiles::Find>(json!({ "rect": "2x3", "gap": true })).is_err());
    assert!(serde_json::from_value::<cameras::Place>(json!({ "map": file("."), "budgets": 1 })).is_err());
}

#[test]
fn keys_are_read_as_other_languages_write_them() {
    let loose = json!({"rect": "2x3", "gaps": null, "moves": null, "mod": "18446744073709551557"});
    assert_eq!(parsed::<tiles::Count>(loose), parsed(json!({"rect": "2x3", "mod": 18446744073709551557u64})));
    assert!(serde_json::from_value::<File>(json!({"name": "f", "text": "T.n", "base64": "AAAA"})).is_err());
    assert_crosses(cameras::Show::new(cameras::Setting::new(File::new("plan", "..")).scale(24.0 / 510.0)));
    let error =
        parsed::<cameras::Place>(json!({"map": file(".."), "coverage": 101})).ask(&Run::new(), &()).unwrap_err();
    assert!(
        matches!(error, crate::run::Error::Input(error) if (error.setting(), error.file()) == (Some("coverage"), None))
    );
}

#[test]
fn questions_in_json_get_their_defaults_and_their_answers() {
    assert_eq!(answered::<towers::Aim>(json!({ "map": file("Tn") }))["status"], "solved");
    assert_eq!(answered::<towers::Aim>(json!({ "map": file("nTn"), "most": true }))["survivors"], 1);
    assert_eq!(answered::<cameras::Aim>(json!({ "map": file("0 1 0") }))["blind"], 1);
    let placed = answered::<cameras::Place>(json!({ "map": file("...\n..."), "range": 5, "budget": 1 }));
    assert_eq!([&placed["headings"], &placed["blind"]], [16, 0]);
    assert_eq!(answered::<tiles::Pack>(json!({ "rect": "4x4" }))["covered"], 15);
    assert_eq!(answered::<tiles::Find>(json!({ "rect": "3x3", "pieces": "domino" }))["status"], "infeasible");
}

#[test]
fn a_stream_and_a_sequence_come_a_line_at_a_time() {
    let list: tiles::List = parsed(json!({ "rect": "30x30", "limit": 3 }));
    assert_eq!(list.ask(&Run::new(), &()).unwrap().solved().unwrap().count(), 3);

    let count: tiles::Count = parsed(json!({ "rect": "2x0..4", "pieces": "domino" }));
    let tiles::Counted::Sequence(sequence) = count.ask(&Run::new(), &()).unwrap() else { panic!() };
    let mut text = Vec::new();
    let print = |term: &dyn Answer| {
        term.write_text(&mut text, TextStyle::default()).unwrap();
        std::ops::ControlFlow::Continue(())
    };
    sequence.count(print).unwrap();
    assert_eq!(text, b"0 1\n1 1\n2 2\n3 3\n4 5\n");
}

#[test]
fn messages_come_in_the_front_ends_words_and_the_users_text_stays() {
    let place = refused::<cameras::Place>(json!({ "map": file("."), "budget": 1, "coverage": 50 }));
    assert!(place.ends_with("help: give budget= or coverage=, but not both"), "{place}");
    let aim = refused::<cameras::Aim>(json!({ "map": file("."), "fov": 60 }));
    assert!(aim.starts_with("in.txt: ") && aim.contains("cameras=FILE.csv, or let cameras.place() mount"), "{aim}");
    assert!(refused::<tiles::Find>(json!({ "rect": "2x3", "pieces": "Q9" })).starts_with("pieces=, line 1"));

    let notebook = Notebook::default();
    let find: tiles::Find = parsed(json!({ "board": file("My `own` board\n....\n....\n"), "pieces": "domino:1" }));
    find.ask(&Run::new(), &notebook).unwrap();
    let heard = notebook.0.into_inner();
    assert!(heard[0].ends_with("'My `own` board'") && heard[1].ends_with("; gaps= lets cells stay bare"), "{heard:?}");
}

#[test]
fn each_solve_gets_its_own_time() {
    let hour = Duration::from_secs(3600);
    let question = || towers::Count::new(File::new("map", "Tn"));
    assert!(question().ask(&Run::new().time_limit_per_solve(hour), &()).is_ok());
    let count = tiles::Count::new(tiles::Setting::new().rect("9x9".to_owned()));
    for run in [
        Run::new().time_limit_per_solve(Duration::ZERO),
        Run::new().time_limit(Duration::ZERO).time_limit_per_solve(hour),
    ] {
        assert_eq!(count.clone().ask(&run, &()).err(), Some(Error::Stopped(crate::run::Stop::Time)));
    }
}

#[test]
fn a_command_gives_its_picture_as_data() {
    let Reply::One(answer) =
        parsed::<Command>(json!({ "towers aim": { "map": file("Tn#") } })).ask(&Run::new(), &()).unwrap()
    else {
        panic!("there is one aiming")
    };
    let picture: Value = serde_json::from_str(&answer.picture().unwrap().to_json()).unwrap();
    assert_eq!([&picture["rows"], &picture["cols"]], [1, 3]);
    assert_eq!(picture["arrows"][0]["to"], json!([0, 1]));
    let cells = base64::Engine::decode(&base64::prelude::BASE64_STANDARD, picture["cells"].as_str().unwrap()).unwrap();
    let labels = cells.iter().map(|&style| picture["styles"][usize::from(style)]["label"].as_str().unwrap());
    assert_eq!(Vec::from_iter(labels), ["tower", "clone, hit", "wall"]);
}

#[test]
fn a_run_that_is_called_off_keeps_an_optimisers_answer_and_stops_a_count() {
    let run = || Run::new().cancel_when(|| true);
    let aimed = parsed::<cameras::Aim>(json!({ "map": file("0 1 0") })).ask(&run(), &()).unwrap();
    assert!(aimed.to_json().contains(r#""blind":1"#));
    let counted = parsed::<tiles::Count>(json!({ "rect": "9x9" })).ask(&run(), &());
    assert_eq!(counted.err(), Some(Error::Stopped(crate::run::Stop::Cancelled)));
}

#[test]
fn a_heading_is_in_each_record_of_its_count_alone() {
    let heading = |keys| parsed::<tiles::Count>(keys).record_heading(&Run::new(), &()).unwrap();
    let own = heading(json!({ "board": file("...\n..."), "mod": 7 }));
    let count = parsed::<tiles::Count>(json!({ "rect": "2x3", "mod": 7, "shard": "1/2" }));
    let tiles::Counted::Shard(record) = count.ask(&Run::new(), &()).unwrap() else { panic!("it is a shard") };
    let record: Value = serde_json::from_str(&record.to_json()).unwrap();
    for (key, value) in serde_json::from_str::<serde_json::Map<String, Value>>(&own).unwrap() {
        assert_eq!(record[key], value);
    }
    assert_ne!(own, heading(json!({ "rect": "2x3", "mod": 7, "gaps": true })));
}

#[test]
fn a_backdrop_lies_under_the_picture_and_changes_no_answer() {
    let show = |backdrop: Option<&str>| {
        let setting = cameras::Setting::new(File::new("plan", "...#\n".repeat(8)));
        let backdrop = backdrop.map(|size| File::new("page.pgm", format!("P2 {size} 9\n0 9\n").into_bytes()));
        cameras::Show::new(setting.backdrop(backdrop)).ask(&Run::new(), &())
    };
    let [plain, laid_over] = [None, Some("1 2")].map(|size| show(size).unwrap());
    assert_eq!(plain.to_json(), laid_over.to_json());
    assert_ne!(plain.picture().unwrap().svg(&Run::new()), laid_over.picture().unwrap().svg(&Run::new()));
    assert!(explain(&show(Some("2 1")).unwrap_err(), &()).starts_with("page.pgm: the image is 1 x 2"));
}

#[test]
fn two_names_for_one_shape_earn_a_warning() {
    let heard = |keys: Value| {
        let notebook = Notebook::default();
        parsed::<tiles::Pieces>(keys).ask(&Run::new(), &notebook).unwrap();
        notebook.0.into_inner()
    };
    let coloured = heard(json!({ "pieces_file": file("red\nXX\n\nblue\nX\nX\n") }));
    assert!(coloured[0].starts_with("warning: the shape of red is also that of blue;"), "{coloured:?}");
    assert_eq!(heard(json!({ "pieces": "L4,J4" })).len(), 1);
    for distinct_or_unnamed in ["tetrominoes:1,T4:2", "XXXXXX/X.....,X...../XXXXXX", "soma:1"] {
        assert_eq!(heard(json!({ "pieces": distinct_or_unnamed })), [""; 0]);
    }
}

#[test]
fn a_key_names_only_the_letters_on_the_map() {
    let question: tiles::Challenge = parsed(json!({ "rect": "5x11", "pieces": "kanoodle:1" }));
    let mut text = Vec::new();
    question.ask(&Run::new(), &()).unwrap().write_text(&mut text, TextStyle::default()).unwrap();
    let text = String::from_utf8(text).unwrap();
    let (map, rest) = text.split_once("Board:").unwrap();
    let key = rest.lines().find_map(|line| line.strip_prefix("Key: ")).unwrap_or_default();
    assert!(key.split_terminator(", ").all(|entry| map.contains(&entry[..1])), "{text}");
}

#[test]
fn shards_and_hints_are_read_as_values() {
    let board = || tiles::Setting::new().rect("6x6".to_owned());
    let mut files = Vec::new();
    for shard in 1..=3 {
        let counted = tiles::Count::new(board()).shard(format!("{shard}/3")).ask(&Run::new(), &()).unwrap();
        let tiles::Counted::Shard(record) = counted else { panic!("a shard gives a record") };
        assert_eq!((record.shard(), record.shards()), (shard, 3));
        files.push(File::from(&record));
    }
    assert_eq!(tiles::Combine::new(files).ask(&Run::new(), &()).unwrap().count().to_u128(), Some(162));

    let position = tiles::Setting::new().board(File::new("position", "AA.\nA.."));
    let hinted = tiles::Hint::new(position).ask(&Run::new(), &()).unwrap().solved().unwrap();
    assert_eq!(hinted.piece().unwrap().cells(), [Cell::new(0, 2), Cell::new(1, 1), Cell::new(1, 2)]);
    assert_eq!(hinted.is_forced(), Some(true));
    assert!(hinted.headline().unwrap().starts_with("Hint: lay L3"));
}

#[test]
fn errors_and_warnings_have_kinds() {
    use crate::run::InputErrorKind;

    let kind_of = |setting: cameras::Setting| match cameras::Show::new(setting).ask(&Run::new(), &()) {
        Err(Error::Input(error)) => error.kind(),
        other => panic!("{other:?}"),
    };
    let plan = |text: &str| cameras::Setting::new(File::new("plan", text));
    assert_eq!(kind_of(plan(".#").cameras(File::new("list", "row,col,heading\n0,1,0"))), InputErrorKind::OffFloor);
    assert_eq!(kind_of(plan("..").density("observe".to_owned())), InputErrorKind::NoScale);
    assert_eq!(kind_of(plan("..").paper_scale("large".to_owned())), InputErrorKind::Setting);
    assert_eq!(kind_of(plan("..\n.?")), InputErrorKind::File);

    struct Kinds(RefCell<Vec<WarningKind>>);
    impl FrontEnd for Kinds {
        fn warn_of(&self, kind: WarningKind, _: &str) {
            self.0.borrow_mut().push(kind);
        }
    }
    let heard = Kinds(RefCell::default());
    cameras::Show::new(plan("##")).ask(&Run::new(), &heard).unwrap();
    assert_eq!(heard.0.take(), [WarningKind::Empty]);
}

#[test]
fn every_choice_that_an_option_lists_is_one_that_it_takes() {
    for (command, declarations) in Command::declarations() {
        for option in declarations {
            let options::Form::Choice(choices) = option.form else { continue };
            for choice in choices {
                assert_eq!((option.check)(choice), Ok(()), "{command} {}", option.key);
            }
        }
    }
}
