resource "terraform_data" "a" {
  input = "sg-1"
}

resource "terraform_data" "b" {
  input = "pl-1"
}

resource "terraform_data" "x" {
  for_each = { for k, v in { a = terraform_data.a.output, b = terraform_data.b.output } : k => v if startswith(v, "sg-") }
}
