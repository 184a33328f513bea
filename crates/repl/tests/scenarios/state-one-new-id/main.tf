resource "terraform_data" "subnet" {
  count = 3
}

resource "terraform_data" "assoc" {
  for_each = toset(terraform_data.subnet[*].id)
}
