resource "terraform_data" "a" {
  input = "k-1"
}

resource "terraform_data" "b" {
  input = "k-2"
}

resource "terraform_data" "c" {}

resource "terraform_data" "grant" {
  for_each = merge({ c = terraform_data.c.id }, terraform_data.a.output != null ? { a = terraform_data.a.output } : {}, terraform_data.b.output != "" ? { b = terraform_data.b.output } : {})
}
