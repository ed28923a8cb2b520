//! Texts as spreadsheets, LaTeX and other programs write them give the clean value, or a message with the cause.

use jacobian_values::graph::Graph;
use jacobian_values::{Budget, Json, Matrix, Polynomial, Reader, Value};
use serde_json::json;

fn read<T: Value>(text: &str) -> Result<Json, String> {
    let budget = Budget::unlimited();
    let value = T::read(&text.into(), &Reader::new(&budget)).map_err(|error| error.to_string())?;
    Ok(value.write(&budget).unwrap())
}

#[test]
fn a_matrix_reads_as_other_programs_write_it() {
    let forms = [
        r"\begin{bmatrix} 1 & -2 \\ \frac{1}{2} & 4 \end{bmatrix}",
        "$$\r\nA = \\begin{pmatrix}\r\n1 & -2 \\\\\r\n\\tfrac{1}{2} & 2^{2} \\\\\r\n\\end{pmatrix}.\r\n$$",
        r"\[ \left( \begin{array}{c|r} 1 & -2 \\ \hline 0.5 & 4 \\ \hline \end{array} \right) \]",
        r"\left[\begin{matrix}1 & -2\\\frac{1}{2} & 4\end{matrix}\right]",
        "array([[ 1. , -2. ],\n       [ 0.5,  4. ]], dtype=float32)",
        "a = numpy.array([[1, -2], [0.5, 4]])",
        "sp.Matrix([\n[  1, -2],\n[1/2,  4]])",
        "# a b\n# second line\n1.000000000000000000e+00 -2.000000000000000000e+00\n5.0e-01 4.0e+00\n",
        "A = [1 -2; 0.5 4];",
        "ans =\n\n    1.0000   -2.0000\n    0.5000    4.0000\n",
        "\u{feff}sep=;\r\n1;-2\r\n0.5;4\r\n",
        "```csv\n1,-2\n0.5,4\n```\n",
        "\u{feff}\t1\t-2\t\r\n\t1 / 2\t4\t\r\n",
        "1,\t-2\n0.5,\t4",
        "1\u{a0}-2\n0.5\u{a0}4",
        "[[1, -2,], [1/2, 4,],]",
    ];
    for form in forms {
        assert_eq!(read::<Matrix>(form), Ok(json!([["1", "-2"], ["1/2", "4"]])), "{form}");
    }
    assert_eq!(read::<Matrix>("1, 2,"), Ok(json!([["1", "2"]])));
    assert_eq!(read::<Matrix>("1,250\n007,001"), Ok(json!([["1", "250"], ["7", "1"]])));
    for form in ["x + 1\t2 * y\n0\t1", r"\begin{vmatrix} x + 1 & 2 y \\ 0 & 1 \end{vmatrix}"] {
        assert_eq!(read::<Matrix<Polynomial>>(form), Ok(json!([["x + 1", "2*y"], ["0", "1"]])), "{form}");
    }
}

#[test]
fn a_text_that_could_be_another_matrix_is_refused() {
    let cases = [
        ("1,2,\n3,4,\n", "0/2: this cell is empty"),
        ("1;2;\n3;4;\n", "0/2: this cell is empty"),
        ("1\t\t2\n3\t\t4", "0/1: this cell is empty"),
        ("1\t2\t\n\t3\t4", "0/2: this cell is empty"),
        ("\t1\t2\n3\t4\t", "0/0: this cell is empty"),
        ("1 000\t2\n3 000\t4", "one entry or several"),
        ("1 1/2\t2\n3 1/2\t4", "one entry or several"),
        ("1 -2\t3\n2 -3\t3", "0/0: this cell could be one entry or several"),
        ("1,5\t2,5\n3,5\t4,5", "a comma stands in one value"),
        ("1,000\n2,000", "0/0: this and the next cell could be one number"),
        ("1\u{202f}250\n2\u{202f}500", "could be one number"),
        ("1;2\n1.000;4", "1/0: this point could mark decimals or thousands"),
        ("1/2/2027,1\n1,2", "could be a date"),
        ("2027-01-02,1\n1,2", "could be a date"),
        ("02-Jan,1\n1,2", "could be a date"),
        ("#DIV/0!,1\n1,2", "`#` is not expected"),
        ("[[True, False], [False, True]]", "`True` is not a rational number"),
        ("[1; 2\n 3; 4]", "semicolons could end rows or cells"),
        ("Matrix([1, 2, 3])", "a row or a column"),
        ("[[1 2 ... 9]\n [3 4 ... 9]]", "left out"),
        (r"\begin{pmatrix} 1 & \cdots & 1 \end{pmatrix}", "left out"),
        (r"\begin{pmatrix} 1 & \\ & 1 \end{pmatrix}", "0/1: this cell is empty"),
        (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}^{-1}", "before or after"),
        (r"2\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", "before or after"),
        (r".5\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", "before or after"),
        (r"\begin{pmatrix} 1 \end{pmatrix} \begin{pmatrix} 2 \end{pmatrix}", "before or after"),
        (r"\begin{pmatrix} 1 & 2", r"has no \end"),
        (r"\begin{array} 1 & 2 \end{array}", "of columns"),
        (r"\begin{cases} 1 & 2 \end{cases}", "is no matrix"),
    ];
    for (text, cause) in cases {
        let refusal = read::<Matrix<Polynomial>>(text).expect_err(text);
        assert!(refusal.contains(cause), "{text}: {refusal}");
    }
}

#[test]
fn a_polynomial_reads_from_latex() {
    let read = read::<Polynomial>;
    assert_eq!(read(r"\frac{x_{1} + 2}{4} - \dfrac{1}{2}\left(y + 1\right)^{2}"), read("(x_1 + 2)/4 - (y + 1)^2/2"));
    assert_eq!(read(r"\frac{\frac{1}{2}}{3} x").unwrap(), "1/6*x");
    let cases = [
        (r"2\frac{1}{2}", "no operator stands before this fraction"),
        (r"\frac12", "no braces"),
        (r"\frac{1}{x}", "divides by a variable"),
        (r"\frac{1}{1 - 1}", "divides by zero"),
        (r"\sqrt{2}", r"`\` is not expected"),
    ];
    for (text, cause) in cases {
        assert!(read(text).unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn an_adjacency_matrix_reads_as_other_programs_print_it() {
    let forms = [
        "[[0. 1. 0.]\n [1. 0. 1.]\n [0. 1. 0.]]",
        "0.00e+00 1.00e+00 0.00e+00\n1.00e+00 0.00e+00 1.00e+00\n0.00e+00 1.00e+00 0.00e+00\n",
        "array([[0, 1, 0],\n       [1, 0, 1],\n       [0, 1, 0]])",
        "Matrix([[0, 1, 0], [1, 0, 1], [0, 1, 0]])",
        "[0 1 0; 1 0 1; 0 1 0]",
        "\\begin{pmatrix}\n0 & 1 & 0 \\\\\n1 & 0 & 1 \\\\\n0 & 1 & 0\n\\end{pmatrix}",
    ];
    for form in forms {
        assert_eq!(read::<Graph>(form), Ok(read::<Graph>("path(3)").unwrap()), "{form}");
    }
}

#[test]
fn a_long_text_is_not_scanned_again_for_each_of_its_parts() {
    let marks = format!("1 2 {}\n2 3", "x #".repeat(200_000) + "y");
    assert_eq!(read::<Graph>(&marks).unwrap_err().split('.').next(), Some("line 1: expected 3 columns, found 200003"));
    let budget = Budget::unlimited();
    budget.allow(10_000_000);
    let letters = jacobian_values::universal_algebra::Laws::read(&"x".repeat(30_000).into(), &Reader::new(&budget));
    assert_eq!(letters.unwrap_err(), jacobian_values::Stop::ALLOWANCE.into());
}

#[test]
fn points_read_as_files_hold_them() {
    let read = read::<jacobian_values::geometry::Points>;
    for form in [
        "0,1,\r2,3,",
        "x,y,\r\n0,1,\r\n2,3,\r\n",
        "sep=;\nX;Y\n0;1\n2;3",
        "# x y\n0 1\n2 3",
        "```\nx\ty\n0\t1\n2\t3\n```",
    ] {
        assert_eq!(read(form).unwrap(), "[[0, 1], [2, 3]]", "{form}");
    }
    for form in ["y,x\n0,1", "# y x\n0 1", "# saved\n# Y, X\n0 1", "x,y,z\n0,1,\n2,3,"] {
        assert!(read(form).unwrap_err().contains("a heading other than x,y"), "{form}");
    }
}

#[test]
fn facets_may_be_lined_up_with_tabs() {
    let read = read::<jacobian_values::Complex>;
    for form in ["1 2\t3\n2 3\t4", "1\t\t2\t3\n2\t\t3\t4"] {
        assert_eq!(read(form), Ok(read("[[1, 2, 3], [2, 3, 4]]").unwrap()), "{form}");
    }
}
