resource "terraform_data" "a" {}
import {
  for_each = { x = 1, y = 2 }
  to       = terraform_data.a
  id       = each.key
}
