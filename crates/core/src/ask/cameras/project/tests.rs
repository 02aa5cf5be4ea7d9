use serde_json::{Value, json};

use super::Project;
use crate::ask::{Answer, Command, File, Question, Reply};
use crate::run::{Error, Run};

/// Two rooms of 4 x 4 m in half-metre cells, with a door between them.
fn plan() -> Value {
    let mut text = format!("gridcover plan format=2 scale=0.5 room=2,2,Hall\n{}\n", "#".repeat(19));
    for row in 0..8 {
        text += &format!("#........{}........#\n", if (3..5).contains(&row) { 'D' } else { '#' });
    }
    json!({ "name": "plans/two rooms.txt", "text": text + &"#".repeat(19) })
}

fn file(text: &str) -> Value {
    json!({ "name": "a file", "text": text })
}

fn ask(command: &str, keys: Value) -> Result<Box<dyn Answer + Send + Sync>, Error> {
    let question: Command = serde_json::from_value(json!({ format!("cameras {command}"): keys })).unwrap();
    let Reply::One(answer) = question.ask(&Run::new(), &())? else { panic!("there is one answer") };
    Ok(answer)
}

fn keys_of(answer: &dyn Answer) -> Value {
    serde_json::from_str(&answer.to_json()).unwrap()
}

fn show(project: &Value) -> Value {
    keys_of(&*ask("show", json!({ "map": file(&project.to_string()) })).unwrap())
}

/// Its files have units in their headings, decimal commas, and every shape of zone.
fn job() -> Value {
    json!({
        "map": plan(),
        "models": file("name;price (€);focal;sensor;pixels;range (ft);watts;part\n=zoom;1299,50;2,8-12;5,4;1920x1080;40;4,5;Z1\nwide;99;2,8;5,4;1920x1080;20;3;W1"),
        "zones": file("name,kind,x1,y1,x2,y2,points,x,y,density,required,height (cm)\ntill,watch,1.1,1.1,2.2,2.4,,,,recognise,yes,\nshelf,obstacle,,,,,6 1; 8 1; 7 2.5,,,,,120\nstore,ceiling,,,,,,7,4,,,240"),
        "cameras": file("name,model,x,y,heading,fixed,tilt\nold,wide,0.7,4.3,135.125,yes,-2"),
        "density": "observe",
        "mount_height": "2.8m",
        "recorder": "1,4",
        "tax": 20,
        "coverage": 80,
        "keep_project": true,
    })
}

fn saved() -> Value {
    serde_json::from_str(&ask("place", job()).unwrap().project().unwrap()).unwrap()
}

#[test]
fn a_saved_project_gives_the_figures_of_the_question_that_saved_it() {
    let placed = keys_of(&*ask("place", job()).unwrap());
    let project = saved();
    assert_eq!(project["work"]["source"]["map"]["name"], "two rooms.txt");
    assert_eq!(project["work"]["settings"], json!({ "tax": 20.0 }));
    let again = keys_of(&*ask("place", json!({ "map": file(&project.to_string()) })).unwrap());
    for key in ["floor", "blind", "price", "total", "watts", "zones", "cameras"] {
        assert_eq!(show(&project)[key], placed[key], "{key}");
        assert_eq!(again[key], placed[key], "{key}");
    }
}

#[test]
fn a_key_wins_over_the_project_and_over_its_rivals() {
    let map = file(&saved().to_string());
    let placed = keys_of(&*ask("place", json!({ "map": map, "budget": 3, "tax": 0 })).unwrap());
    assert_eq!((&placed["objective"], &placed["total"]), (&json!("blind"), &placed["price"]));
    let shown = keys_of(&*ask("show", json!({ "map": map, "zones": file("name,kind,x,y\nhall,ignore,2,2") })).unwrap());
    assert_eq!(shown["zones"].as_array().unwrap().len(), 1);
    assert!(ask("place", json!({ "map": map, "budget": 3, "money": 500 })).is_err());
}

#[test]
fn doors_are_added_opened_and_removed() {
    let with = |touch_ups: Value| {
        let mut project = saved();
        project["work"]["touchUps"] = touch_ups;
        project["work"]["cameras"] = json!([{ "name": "C", "model": "wide", "at": [0.3, 0.5], "heading": 90 }]);
        show(&project)
    };
    let door = |change, points| json!({ "isWall": false, "radius": 0, "door": change, "points": points });
    let shut = with(json!([]));
    let open = with(json!([door("open", json!([[0.5, 0.5]]))]));
    assert_eq!((&shut["doors"][0]["open"], &open["doors"][0]["open"]), (&json!(false), &json!(true)));
    assert!(open["cameras"][0]["sees"].as_u64() > shut["cameras"][0]["sees"].as_u64());
    assert_eq!(with(json!([door("remove", json!([[0.5, 0.5]]))]))["rooms"].as_array().unwrap().len(), 1);
    let through_the_wall = with(json!([door("add", json!([[0.5, 0.11], [0.5, 0.24]]))]));
    assert_eq!(through_the_wall["doors"].as_array().unwrap().len(), 2);
    assert_eq!(through_the_wall["rooms"][0]["name"], "Hall");
}

#[test]
fn a_reading_stands_in_for_its_drawing() {
    let mut work = saved()["work"].clone();
    work["touchUps"] = json!([{ "isWall": true, "radius": 0.02, "points": [[0.8, 0.2], [0.9, 0.2]] }]);
    work["cameras"] = json!([]);
    let project: Project = serde_json::from_value(work).unwrap();
    let whole = project.clone().show(&Run::new(), &()).unwrap();
    let spared = project.already_read(whole.reading()["plan"].as_str().unwrap()).unwrap();
    assert_eq!(spared.show(&Run::new(), &()).unwrap().to_json(), whole.to_json());
}

#[test]
fn a_project_that_cannot_be_read_says_why() {
    let cause = |text: String| Project::read(&File::new("job.json", text)).unwrap_err().to_string();
    let whole = saved().to_string();
    assert!(cause(whole[..whole.len() / 2].to_owned()).contains("damaged"));
    assert!(cause(whole.replace("\"format\":2", "\"format\":3")).contains("later gridcover"));
    assert!(cause(whole.replace("\"tax\"", "\"vat\"")).contains("'vat'"));
}

#[cfg(feature = "drawings")]
#[test]
fn painting_a_missing_outer_wall_brings_its_room_back() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 240 140"><g fill="none" stroke="black" stroke-width="3">
        <rect x="20" y="20" width="80" height="100"/><path d="M100 20H220"/></g></svg>"#;
    let shown = ask("show", json!({ "map": file(svg), "width": "24m", "keep_project": true })).unwrap();
    let mut project: Value = serde_json::from_str(&shown.project().unwrap()).unwrap();
    let corners = [[220.0, 20.0], [220.0, 120.0], [100.0, 120.0]].map(|[x, y]| [x / 240.0, y / 140.0]);
    project["work"]["touchUps"] = json!([{ "isWall": true, "radius": 0.005, "points": corners }]);
    let floor = |keys: Value| keys["floor_m2"].as_f64().unwrap().round();
    assert_eq!((floor(keys_of(&*shown)), (floor(show(&project)) / 10.0).round()), (75.0, 19.0));
}

fn resaved(command: &str, project: &str) -> String {
    ask(command, json!({ "map": file(project), "keep_project": true })).unwrap().project().unwrap()
}

#[test]
fn a_project_with_no_models_keeps_what_is_installed_and_follows_a_new_lens() {
    let cameras = file("name,x,y,heading\nold,1,1,45");
    let keys = json!({ "map": plan(), "cameras": cameras, "range": "3m", "budget": 1, "keep_project": true });
    let project = ask("place", keys).unwrap().project().unwrap();
    for command in ["show", "aim", "place"] {
        let shown = show(&serde_json::from_str(&resaved(command, &project)).unwrap());
        let installed = Vec::from_iter(shown["cameras"].as_array().unwrap().iter().map(|camera| &camera["installed"]));
        assert_eq!(installed, [true, false], "{command}");
    }
    let narrowed = keys_of(&*ask("show", json!({ "map": file(&project), "fov": 30 })).unwrap());
    assert_eq!(narrowed["cameras"][1]["fov"], 30.0);
}

#[test]
fn one_door_is_shut_where_all_were_open_unless_a_key_opens_them_again() {
    let shown = ask("show", json!({ "map": plan(), "doors": "open", "keep_project": true })).unwrap();
    let mut project: Value = serde_json::from_str(&shown.project().unwrap()).unwrap();
    assert_eq!(show(&project)["doors"][0]["open"], true);
    project["work"]["touchUps"] = json!([{ "isWall": false, "radius": 0, "door": "shut", "points": [[0.5, 0.5]] }]);
    assert_eq!(show(&project)["doors"][0]["open"], false);
    let opened = ask("show", json!({ "map": file(&project.to_string()), "doors": "open" })).unwrap();
    assert_eq!(keys_of(&*opened)["doors"][0]["open"], true);
}

#[test]
fn a_fault_in_a_list_names_its_row() {
    let mut project = saved();
    project["work"]["models"][1]["pixels"] = json!("many");
    let Err(Error::Input(error)) = ask("show", json!({ "map": file(&project.to_string()) })) else { panic!() };
    assert!(error.to_string().starts_with("the project's models: 'wide': "), "{error}");
    assert_eq!(error.line(), None);
}
