resource "terraform_data" "q" {}
resource "terraform_data" "r" {
  count = 0
  input = terraform_data.q.id
}
module "m" {
  source     = "./m"
  depends_on = [terraform_data.r]
}
