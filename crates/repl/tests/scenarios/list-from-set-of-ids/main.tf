resource "terraform_data" "a" {
  count = 2
}

resource "terraform_data" "x" {
  count = length(tolist(toset(terraform_data.a[*].id)))
}
