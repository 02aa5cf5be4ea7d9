use super::*;
use crate::cameras::Lens;
use crate::cameras::quote::Price;
use crate::cameras::quote::{Optics, Rules};
use crate::format::{CameraList, read_models, write_fixtures};

/// Five metres square, with a wall down its last column.
fn hall() -> Plan {
    Plan::from_fn(10, 10, |cell| cell.col() != 9).unwrap().with_scale(0.5).unwrap()
}

fn zones(text: &str) -> Result<Vec<Zone>, InputError> {
    read_zones(text.as_bytes(), &hall(), Need::of_density(25.0)).map(Parsed::into_value)
}

#[test]
fn every_way_to_write_a_shape_gives_the_same_cells() {
    let shapes = [
        "name,kind,row1,col1,row2,col2\na,ignore,6,2,7,4",
        "Zone;Type;Row 1;Column 1;Row 2;Column 2\na;Ignore;7;4;6;2",
        "name,kind,x1,y1,x2,y2\na,ignore,1,1,2.5,2",
        "name,kind,x1,y1,x2,y2\na,ignore,1.25,1.25,2.25,1.75",
        "name;kind;x1 (cm);y1 (cm);x2;y2\na;ignore;100;100;2,5;2",
        "name,kind,points\na,ignore,1 1; 2.5 1; 2.5 2; 1 2",
        "name,kind,points\na,ignore,\"(1.25,1.25) (2.25,1.25) (2.25,1.75) (1.25,1.75)\"",
        "name\tkind\tpoints\na\tignore\t1 1; 2,5 1; 2,5 2; 1 2;",
    ];
    for shape in shapes {
        assert_eq!(zones(shape).unwrap()[0].runs, [62..65, 72..75], "{shape}");
    }
    let triangle = zones("name,kind,points\na,ignore,0.25 0.25; 1.25 0.25; 0.25 1.25").unwrap();
    assert_eq!(triangle[0].runs, [70..71, 80..82, 90..93]);
}

#[test]
fn a_watched_zone_has_its_own_needs_or_the_plans() {
    let text = "name,kind,row1,col1,row2,col2,density (px/m),views,facing,required\n\
                a,watch,0,0,0,0,Recognize,2,-90°,TRUE\nb,watch,1,1,1,1";
    let kinds: Vec<Kind> = zones(text).unwrap().iter().map(|zone| zone.kind).collect();
    let own = Need { views: 2, facing: Some(270.0), max_angle: 30.0, is_required: true, ..Need::of_density(125.0) };
    assert_eq!(kinds, [Kind::Watch(own), Kind::Watch(Need::of_density(25.0))]);
}

#[test]
fn a_bad_zone_is_refused_by_line_and_cause() {
    let rows = [
        ("a,watch,0,0,10,3", "off the plan"),
        ("a,watch,-1,0,3,3", "off the plan"),
        ("a,secret,0,0,1,1", "not a kind of zone"),
        ("a,,0,0,1,1", "has no kind"),
        (",watch,0,0,1,1", "has no name"),
        ("a,watch,0,0,1", "one whole shape"),
        ("a,private,0,9,3,9", "holds no floor"),
        ("a,watch,0,0,1,1,sharp", "not a density"),
        ("a,watch,0,0,1,1,,0", "number of views"),
        ("a,ignore,0,0,1,1,125", "has no density"),
        ("a,obstacle,0,0,1,1,,,-2", "not a height"),
        ("a,watch,,,,,,,,1 1; 2 2", "not a polygon"),
        ("a,watch,,,,,,,,1 1; 1.1 1; 1 1.1", "too thin"),
    ];
    for (row, cause) in rows {
        let error = zones(&format!("name,kind,row1,col1,row2,col2,density,views,height,points\n\n{row}")).unwrap_err();
        assert!(error.line() == Some(3) && error.cause().contains(cause), "{row}: {error}");
    }
}

#[test]
fn models_are_read_as_spreadsheets_save_them() {
    let text = "Price list\nModel;Price (EUR);Focal length (mm);Sensor width;Pixels;Range (ft);SKU\nwide;1.199,90;2,4;4,8;2.560;50;=A1";
    let catalogue = read_models(text.as_bytes(), &hall()).unwrap().into_value();
    let model = &catalogue.models[0];
    assert_eq!((model.price, model.optics.pixels), (Price(119_990), 2560));
    assert_eq!(catalogue.currency.show(model.price), "EUR 1,199.90");
    assert!((model.optics.lens.fov() - 90.0).abs() < 1e-9 && model.optics.lens.range() == Some(30.48));

    let rows = [
        ("a,,90,1920,10", "has no price"),
        ("a,0,90,1920,10", "above 0"),
        ("a,$5,90,1920,10", "prices are in '€'"),
        ("FIRST,5,90,1920,10", "comes twice"),
        ("a,5,400,1920,10", "not a field of view"),
        ("a,5,90,4MP,10", "width in pixels"),
        ("a,5,90,1920", "has no range"),
        ("a,5,100-30,1920,10", "runs backwards"),
        ("a,5,30-100,1920,10,55", "do not go together"),
        ("a,5,190,1920,10,,rectilinear", "is rectilinear, but"),
        ("a,5,90,1920,10,,pinhole", "not a projection"),
        ("a,5,90,1920,10,,,yes", "no upright field of view"),
    ];
    for (row, cause) in rows {
        let text = format!("name,price,fov,pixels,range,vfov,projection,corridor\nfirst,€9,90,1920,10\n{row}");
        let error = read_models(text.as_bytes(), &hall()).unwrap_err();
        assert!(error.line() == Some(3) && error.cause().contains(cause), "{row}: {error}");
    }
}

#[test]
fn a_varifocal_zooms_evenly_and_its_pixels_give_its_vfov() {
    let text = "name,price,fov,focal,sensor,pixels,range\nby angle,1,30-90,,,1600x900,9\nby focal length,1,,2.4-4.8mm,4.8,1600x900,9";
    let models = read_models(text.as_bytes(), &hall()).unwrap().into_value().models;
    let fovs = |model: usize| {
        let rounded = |optics: Optics| [optics.lens.fov(), optics.vfov.unwrap()].map(f64::round);
        Vec::from_iter(models[model].zooms(3).into_iter().map(rounded))
    };
    assert_eq!(fovs(0), [[30.0, 17.0], [60.0, 34.0], [90.0, 51.0]]);
    assert_eq!(fovs(1), [[53.0, 31.0], [72.0, 44.0], [90.0, 59.0]]);
}

#[test]
fn a_saved_quote_keeps_its_models_and_every_other_column() {
    let models = "name,price,fov,pixels,range,sku,fixed\n+dome,9.50,100,1920,12,=A1,lens";
    let catalogue = read_models(models.as_bytes(), &hall()).unwrap().into_value();
    let job = Job::new(&hall(), Vec::new(), Rules { need: Need::of_density(25.0), ..Rules::default() }).unwrap();
    let list = CameraList {
        plan: &job.plan,
        catalogue: Some(&catalogue),
        lens: Lens::default(),
        needs_models: job.needs_density(),
        needs_headings: false,
        are_installed: false,
    };
    let read = |text: &str| list.read(text.as_bytes());
    let saved = |text: &str| write_fixtures(&read(text).unwrap().into_value(), None, &job.plan);
    let written = saved("row,col,model,Cable\n0,0,+DOME,\"5,5 m\"");
    let expected = "name,row,col,x,y,heading,fov,range,fixed,model,price,sku,fixed 2,Cable\n\
                    ,0,0,0.25,4.75,,100,12m,no,'+dome,9.50,'=A1,lens,\"5,5 m\"\n";
    assert_eq!([&written, &saved(&written)], [expected; 2]);

    assert!(read("row,col,model,tilt\n0,0,+dome,91").unwrap_err().cause().contains("not a tilt"));
    assert!(read("row,col,model\n0,0,cube").unwrap_err().cause().contains("not a known model"));
    assert!(read("row,col\n0,0").unwrap_err().cause().contains("has no model"));
    assert!(read("row,col,model,fov\n0,0,+dome,50").unwrap().warnings()[0].contains("another fov"));
}
