resource "terraform_data" "key" {
  input = "k-1"
}

resource "terraform_data" "grant" {
  count = terraform_data.key.output != null ? 1 : 0
}

resource "terraform_data" "audit" {
  for_each = toset(terraform_data.grant[*].id)
}
