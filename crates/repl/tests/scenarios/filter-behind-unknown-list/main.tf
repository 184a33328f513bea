resource "terraform_data" "list" {
  input = tolist(["a", "b"])
}

resource "terraform_data" "x" {
  for_each = { for i, v in terraform_data.list.output : i => v if v != null }
}
