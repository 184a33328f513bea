resource "terraform_data" "a" {
  for_each = { x = 1, y = 2 }
  input    = terraform_data.a["x"].id
}
