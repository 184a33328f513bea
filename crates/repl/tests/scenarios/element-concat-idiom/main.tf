resource "terraform_data" "a" {
  count = 1
  input = "k-1"
}

resource "terraform_data" "b" {
  count = element(concat(terraform_data.a.*.output, [""]), 0) == "" ? 0 : 1
}
