//! A generated secret sometimes looks, by chance, like a number, a flag, a port or a piece of code.

use crate::support::*;

#[track_caller]
fn assert_each_hidden(lines: &[&str], values: &[&str]) {
    for (line, value) in lines.iter().flat_map(|line| values.iter().map(move |value| (line, value))) {
        assert_hidden(&redact(&line.replace("VALUE", value)), &[value]);
    }
}

#[test]
fn hex_that_is_nearly_all_digits_is_hidden() {
    assert_each_hidden(
        &["token=VALUE", "license_key = \"VALUE\"", "Cookie: sid=VALUE"],
        &["40271938-5516-4820-9e73-118604927355", "730915528164027f"],
    );
}

#[test]
fn a_password_that_starts_like_code_is_hidden() {
    assert_each_hidden(
        &["password: VALUE", "DB_PASSWORD=VALUE", "password = \"VALUE\"", "\"token\": \"VALUE\""],
        &[
            "r7[Kq:<2xW{b8=Lz",
            "{Tb:4m$Q9e]&Hx1u",
            "<qLwXeRbTzKpMvNa",
            "{{g4R?u*Z2(bU=yW",
            "to(Q4=x&K7?m]Za)",
            "anB=d4Ur$Fo}Az7c",
        ],
    );
}

#[test]
fn a_password_goes_on_after_what_reads_as_an_encoded_control_character() {
    assert_each_hidden(&["password: VALUE", "DB_PASSWORD=VALUE"], &["q7Zt%1cLmX9vRb4Kc8"]);
}

#[test]
fn a_token_that_starts_like_a_flag_is_hidden() {
    assert_each_hidden(
        &["login --password VALUE --verbose", "sshpass -p VALUE ssh", "mysql -pVALUE app"],
        &["-q7Zt2LmX9vRb4Kc8Nw3Yh6Ds", "-K>}zQb4%#x+W7p"],
    );
}

#[test]
fn a_password_that_starts_like_a_port_is_hidden() {
    assert_each_hidden(
        &["postgres://app:VALUE@localhost/app"],
        &[
            "6/q7Zt2LmX9vRb4Kc8Nw3Yh6Ds=",
            "25+q7Zt2LmX9/vRb4Kc8Nw3Yh6D",
            "3)k7=Q?x4Zt#b8Lm",
            "q7Z@#x4Rb8Lm2Kc",
        ],
    );
}

#[test]
fn a_password_that_starts_like_a_path_or_a_scope_is_hidden_in_a_struct() {
    assert_each_hidden(
        &["{Name:app Password:VALUE Port:5432}"],
        &["/q7Zt2LmX9vRb4Kc8Nw3Yh6Ds=", ":Kq7(x)4Zt!b8Lm"],
    );
}

#[test]
fn an_ampersand_ends_no_field_of_a_connection_string() {
    assert_each_hidden(&["Server=localhost;Password=VALUE;Encrypt=true"], &["q7Zt&r4Kb=9xLmX2vW"]);
}

#[test]
fn a_brace_in_a_password_does_not_wrap_the_next_value() {
    assert_each_hidden(
        &["- name: DB_PASSWORD\n  value: VALUE\n- name: PORT\n  value: 80\n"],
        &["j{wE-4$Lq)?b>7Yx"],
    );
}

#[test]
fn a_password_is_hidden_in_xml_that_did_not_escape_it() {
    assert_each_hidden(&["<password>VALUE</password>"], &["q7Z<x4R#b8Lm>2Kc"]);
}

#[test]
fn an_encoded_line_end_still_ends_a_password() {
    let output = redact("::debug::stdout: password=Vb7wq2Lr9Tz4%0AOutputs:%0A\ngot Vb7wq2Lr9Tz4 back\n");
    assert_hidden(&output, &[TOKEN]);
    assert_has(&output, &["%0AOutputs:"]);
}

#[test]
fn a_password_that_ends_like_a_files_name_is_hidden() {
    assert_each_hidden(&["password = \"VALUE\""], &["Vb7wq2Lr9Tz4.tf", "Vb7wq2Lr9Tz4/a.pem"]);
    assert_has(&redact("private_key = \"certs/server.pem\""), &["certs/server.pem"]);
}
