//! `--report html`.

use super::{grade, zipped};

/// The attribute `d` of the paths of this class, in the student's own picture.
fn her_path(page: &str, class: &str) -> String {
    let svg = &page[page.rfind("<svg").unwrap()..page.rfind("</svg>").unwrap() + "</svg>".len()];
    let picture = roxmltree::Document::parse(svg).unwrap();
    let mut paths = picture.descendants().filter(|node| node.attribute("class") == Some(class));
    paths.next().unwrap().attribute("d").unwrap().to_owned()
}

#[test]
fn the_page_has_the_class_a_bar_for_each_mistake_and_each_route() {
    let folder = zipped(&[
        ("ann/x", ""),
        ("bo.zip", "broken"),
        ("cy/quirks.txt", "silent"),
        ("di/quirks.txt", "no-start"),
        ("notes.txt", ""),
    ]);
    let ran = grade(&folder, "--each class.zip --report html").exits(1);
    let ran = ran.shows("<b>1</b> of 4").shows("bo.zip is damaged").shows("notes.txt");
    let page = ran.shows("The program gave no route to draw.").stdout;
    assert_eq!(page.matches("class=\"bar\"").count(), 3);
    assert_eq!(page.matches("<article").count(), 3);
    assert_eq!(page.matches("<svg").count(), 3);
    // The route is (3,1), (2,1), (1,1), (1,2), and she left out the first.
    assert_eq!(her_path(&page, "dots right"), "M1.5 1.5h0M2.5 1.5h0M1.5 2.5h0");
    assert!(her_path(&page, "missed").starts_with("M1.25 3.5a"));
    assert_eq!(her_path(&page, "dots extra"), "");
    for needs_a_network in ["http:", "https:", "src=", "url(", "<link", "<script"] {
        assert!(!page.contains(needs_a_network), "{needs_a_network}");
    }
}

#[cfg(unix)]
#[test]
fn names_and_output_stay_text() {
    let folder = zipped(&[("<img src=x>\"/x", ""), ("<script>.txt", "")]);
    let ran = folder.run(
        "grade --each class.zip --mazes m.txt --report html --build 'echo \"error: <blink>\"; false' -- true",
    );
    let page =
        ran.shows("&lt;img src=x&gt;&quot;").shows("&lt;blink&gt;").shows("&lt;script&gt;").stdout;
    let output = folder.run("grade --each class.zip --mazes m.txt --report html -- echo '<blink>'");
    let page = page + &output.shows("<pre>&lt;blink&gt;</pre>").stdout;
    assert!(!["<img", "<blink", "<script"].iter().any(|tag| page.contains(tag)));
}
